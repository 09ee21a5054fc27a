import { fingerprintOf, type FingerprintSet } from './fingerprint-set';

/** An address in its chain's order of registration. The id tells it from another that got its number after a restore. */
export interface Registration {
  seq: number;
  id: string;
}

/**
 * Filters out, for one page, the addresses that are certainly not registered. It remembers those that it turned away.
 */
export class Sieve {
  /** The database was restored between two of the joined pages, so `seq` does not tell which sieve is the oldest. */
  spansRestore = false;
  /** One list for each page that it has served. */
  private turnedAway: number[][] = [[]];

  constructor(
    private readonly registered: FingerprintSet,
    /** It knows every address up to this one. Null if the chain had none. */
    readonly upTo: Registration | null,
  ) {}

  /**
   * Joins the sieves of pages that are stored together. The result knows only the addresses that the oldest one knew.
   */
  static join(sieves: Sieve[]): Sieve | undefined {
    const [oldest] = sieves.toSorted((a, b) => (a.upTo?.seq ?? 0) - (b.upTo?.seq ?? 0));
    if (!oldest) return undefined;
    const joined = new Sieve(oldest.registered, oldest.upTo);
    joined.turnedAway = sieves.flatMap(({ turnedAway }) => turnedAway);
    joined.spansRestore = sieves.some(({ registered }) => registered !== oldest.registered);
    return joined;
  }

  /** For the address that ends at `end` of the text. */
  readonly mayBeRegistered = (text: string, end = text.length): boolean => {
    const fingerprint = fingerprintOf(text, end);
    if (this.registered.mayHave(fingerprint)) return true;
    this.turnedAway[0]?.push(fingerprint);
    return false;
  };

  get hasTurnedAnyAway(): boolean {
    return this.turnedAway.some(({ length }) => length > 0);
  }

  hasTurnedAway(fingerprints: ReadonlySet<number>): boolean {
    return (
      fingerprints.size > 0 && this.turnedAway.some((list) => list.some((each) => fingerprints.has(each)))
    );
  }
}
