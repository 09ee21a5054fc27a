import { ConflictError, InvalidInputError } from '../../../domain';
import type { AddressTerms } from '../../accounts';

type History = AddressTerms['formerAccounts'];

/** What is known of a chain and of one address on it, at the moment of a change. */
export interface Heights {
  head: number;
  /** The highest block of the address's live transfers, or -1 if it has none. */
  highestStored: number;
}

/** The accounts that an address has had, after a move or after the block of its last move was put right. */
export function formerAccountsAfter(
  before: Pick<AddressTerms, 'accountId' | 'formerAccounts'>,
  { accountId = before.accountId, accountFromBlock }: { accountId?: string; accountFromBlock?: number },
  { head, highestStored }: Heights,
): History {
  const earlier = before.formerAccounts ?? [];
  const toBlock = accountFromBlock === undefined ? Math.max(head, highestStored) : accountFromBlock - 1;
  if (accountId !== before.accountId) {
    requireNoneStoredAbove(toBlock, highestStored);
    return endingBy(toBlock, [...earlier, { accountId: before.accountId, toBlock }]);
  }
  if (accountFromBlock === undefined) return before.formerAccounts;
  const last = earlier.at(-1);
  if (!last) throw InvalidInputError.at('accountFromBlock', 'needs an accountId to move the address to');
  if (toBlock !== last.toBlock) requireNoneStoredAbove(Math.min(toBlock, last.toBlock), highestStored);
  return endingBy(toBlock, earlier.with(-1, { ...last, toBlock }));
}

/** An earlier move may have been made at a head that was too high. */
function endingBy(toBlock: number, history: NonNullable<History>): History {
  return history.map((each) => ({ ...each, toBlock: Math.min(each.toBlock, toBlock) }));
}

function requireNoneStoredAbove(height: number, highestStored: number): void {
  if (highestStored > height)
    throw ConflictError.at(
      'accountFromBlock',
      `a transfer in block ${highestStored} is stored, and keeps its account`,
      'transfer_stored',
    );
}
