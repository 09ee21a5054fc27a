import { asFingerprint, type MayBeRegistered } from '../../../domain';
import type { FingerprintSet } from './fingerprint-set';

/** An address in its chain's order of registration. The id tells it from another that got its number after a restore. */
export interface Registration {
  seq: number;
  id: string;
}

/** Rejects, for one page, the addresses that are certainly not registered, and remembers which it rejected. */
export class AddressFilter {
  /** The database was restored between two of the joined pages, so `seq` does not tell which filter is the oldest. */
  spansRestore = false;
  /** One list of fingerprints for each page that the filter has served. */
  private rejected: number[][] = [[]];

  constructor(
    private readonly registered: FingerprintSet,
    /** The filter knows every address up to this one. Null if the chain had none. */
    readonly upTo: Registration | null,
  ) {}

  /** Joins the filters of pages that are stored together. The result knows only the addresses that the oldest one knew. */
  static join(filters: AddressFilter[]): AddressFilter | undefined {
    const [oldest] = filters.toSorted((a, b) => (a.upTo?.seq ?? 0) - (b.upTo?.seq ?? 0));
    if (!oldest) return undefined;
    const joined = new AddressFilter(oldest.registered, oldest.upTo);
    joined.rejected = filters.flatMap(({ rejected }) => rejected);
    joined.spansRestore = filters.some(({ registered }) => registered !== oldest.registered);
    return joined;
  }

  readonly mayBeRegistered: MayBeRegistered = (address) => {
    const fingerprint = asFingerprint(address);
    if (this.registered.mayHave(fingerprint)) return true;
    this.rejected[0]?.push(fingerprint);
    return false;
  };

  get hasRejectedAny(): boolean {
    return this.rejected.some(({ length }) => length > 0);
  }

  hasRejected(fingerprints: ReadonlySet<number>): boolean {
    return fingerprints.size > 0 && this.rejected.some((list) => list.some((each) => fingerprints.has(each)));
  }
}
