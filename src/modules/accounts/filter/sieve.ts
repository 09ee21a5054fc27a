import { fingerprintOf, type FingerprintSet } from './fingerprint-set';

/** An address in its chain's order of registration. The id tells it from another that got its number after a restore. */
export interface Registration {
  seq: number;
  id: string;
}

/** Tells strangers from addresses that may be registered, for one page. It remembers whom it has turned away. */
export class Sieve {
  private readonly turnedAway: number[] = [];

  constructor(
    private readonly registered: FingerprintSet,
    /** It knows every address up to this one. Null if the chain had none. */
    readonly upTo: Registration | null,
  ) {}

  /** `text` must end in the address. */
  readonly mayBeRegistered = (text: string): boolean => {
    const fingerprint = fingerprintOf(text);
    if (this.registered.mayHave(fingerprint)) return true;
    this.turnedAway.push(fingerprint);
    return false;
  };

  get hasTurnedAnyAway(): boolean {
    return this.turnedAway.length > 0;
  }

  hasTurnedAway(fingerprints: ReadonlySet<number>): boolean {
    return fingerprints.size > 0 && this.turnedAway.some((each) => fingerprints.has(each));
  }
}
