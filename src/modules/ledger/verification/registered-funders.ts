import type { Entry } from '../../../domain';
import { accountAt } from '../../accounts';
import type { Owners } from '../ingestion/owners';
import type { TransactionCheck } from './transaction-check';

/** Chooses a transfer's initiator where addresses send a transaction together. */
export class RegisteredFunders {
  /** Each list's first registered address of each account. A sweep has a transfer for each of its thousand funders. */
  private readonly byList = new Map<string[], Map<string, string>>();

  constructor(private readonly owners: Owners) {}

  /** A funder of the transfer's own account comes first, since that is what tells its change from a deposit. */
  initiatorOf(
    { address, counterparty, blockHeight }: Pick<Entry, 'address' | 'counterparty' | 'blockHeight'>,
    assetId: number,
    check: TransactionCheck,
  ): string | null {
    if (check.usualAnswer?.refunded?.get(assetId)?.includes(address)) return address;
    const payers = check.usualAnswer?.payers?.get(assetId) ?? [];
    const funders = payers.length > 0 ? payers : check.funders;
    if (funders.length === 0) return check.initiator;
    const byAccount = this.byList.get(funders) ?? this.index(funders, blockHeight);
    const ofSameAccount = (party: string | null): string | undefined => {
      const owner = this.owners.bare(party);
      return owner && byAccount.get(accountAt(owner, blockHeight));
    };
    const [first] = byAccount.values();
    return ofSameAccount(address) ?? ofSameAccount(counterparty) ?? first ?? payers[0] ?? check.initiator;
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
