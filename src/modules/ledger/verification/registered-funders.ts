import { accountAt } from '../../accounts';
import type { Owners } from '../ingestion/owners';

/** Chooses a transfer's initiator where addresses send a transaction together. */
export class RegisteredFunders {
  /** Each list's first registered address of each account. A sweep has a transfer for each of its thousand funders. */
  private readonly byList = new Map<string[], Map<string, string>>();

  constructor(private readonly owners: Owners) {}

  /** A funder of the transfer's own account comes first, since that is what tells its change from a deposit. */
  initiatorOf(transfer: { address: string; blockHeight: number }, funders: string[]): string | null {
    if (funders.length === 0) return null;
    const { address, blockHeight } = transfer;
    const byAccount = this.byList.get(funders) ?? this.index(funders, blockHeight);
    const owner = this.owners.bare(address);
    const [first = null] = byAccount.values();
    return (owner && byAccount.get(accountAt(owner, blockHeight))) ?? first;
  }

  private index(funders: string[], blockHeight: number): Map<string, string> {
    const byAccount = new Map<string, string>();
    for (const funder of funders) {
      const owner = this.owners.bare(funder);
      const accountId = owner && accountAt(owner, blockHeight);
      if (accountId && !byAccount.has(accountId)) byAccount.set(accountId, funder);
    }
    this.byList.set(funders, byAccount);
    return byAccount;
  }
}
