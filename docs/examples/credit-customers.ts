// Turns asset-sync's transfer events into customer balances, and credits each deposit exactly once.
// docs/webhooks.md explains it.

/** The fields of a `transfer.*` event that a consumer needs. */
export interface TransferEvent {
  type: string;
  data: {
    id: string;
    accountId: string;
    externalRef: string | null;
    chainId: string;
    asset: string;
    rawAmount: string;
    direction: 'INBOUND' | 'OUTBOUND' | 'SELF';
    status: 'SEEN' | 'CONFIRMED' | 'REVERTED';
    counterparty: string | null;
    counterpartyAccountId: string | null;
    initiatorAccountId: string | null;
  };
}

export type Purpose = 'deposit' | 'gas top-up' | 'sweep' | 'withdrawal' | 'needs review' | 'other';

/** The ids of the accounts under which you registered your own wallets. Every other account is a customer's. */
export interface HouseAccounts {
  hotWallet: string;
  gasTank: string;
}

export function purposeOf(transfer: TransferEvent['data'], house: HouseAccounts): Purpose {
  const { accountId, counterpartyAccountId, initiatorAccountId, direction } = transfer;
  if (accountId === house.hotWallet) return direction === 'OUTBOUND' ? 'withdrawal' : 'other';
  if (accountId === house.gasTank || direction === 'SELF') return 'other';
  if (direction === 'OUTBOUND') return counterpartyAccountId === house.hotWallet ? 'sweep' : 'other';
  // In a top-up through a batch contract, the counterparty is the contract and the gas tank is the initiator.
  if (counterpartyAccountId === house.gasTank || initiatorAccountId === house.gasTank) return 'gas top-up';
  // The customer's own address funded the transaction, and no other sender is known. This may be Bitcoin
  // change, or a withdrawal to this customer that spent their address's coins. Only your records can tell.
  const hasOtherSender = transfer.counterparty !== null && counterpartyAccountId !== accountId;
  if (initiatorAccountId === accountId && !hasOtherSender) return 'needs review';
  // This includes payments from the hot wallet: one customer has withdrawn to another's deposit address.
  return 'deposit';
}

const RANK = { SEEN: 0, CONFIRMED: 1, REVERTED: 2 };

/**
 * The maps and the set stand for tables in your database.
 * Run `apply` in one database transaction, with the transfer's row locked.
 */
export class Ledger {
  readonly statuses = new Map<string, keyof typeof RANK>();
  readonly balances = new Map<string, bigint>();
  readonly toReview = new Set<string>();

  constructor(private readonly house: HouseAccounts) {}

  apply({ type, data: transfer }: TransferEvent): void {
    if (!type.startsWith('transfer.')) return;
    const purpose = purposeOf(transfer, this.house);
    if (purpose === 'needs review') this.toReview.add(transfer.id);
    if (purpose !== 'deposit') return;

    // A status only moves forward. Ignore an event that does not advance it: it is a duplicate, or came late.
    const known = this.statuses.get(transfer.id);
    if (known !== undefined && RANK[transfer.status] <= RANK[known]) return;
    this.statuses.set(transfer.id, transfer.status);

    // Credit a confirmed deposit. Take a reverted one back only if it was credited before.
    const credit = transfer.status === 'CONFIRMED' ? 1n : known === 'CONFIRMED' ? -1n : 0n;
    const key = `${transfer.accountId} ${transfer.chainId} ${transfer.asset}`;
    this.balances.set(key, (this.balances.get(key) ?? 0n) + credit * BigInt(transfer.rawAmount));
  }
}
