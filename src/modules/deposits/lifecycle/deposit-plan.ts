import { type Chain, derivedId, isFollowed, needsScreening } from '../../../domain';
import type { NewEvent } from '../../events';
import type { Change, TransferRow } from '../../ledger';
import type { Payment, Verdict } from '../decision/verdict';
import { type DepositRow, type DepositStatus, EVENT_OF_STATUS, type Ruling } from '../deposit';
import { assetOf, DepositBook } from './deposit-book';
import { eventIdOf } from './deposit-ids';
import { eventDataOf } from './event-data';

/** The transfers of some transactions, reverted ones too. */
interface Transfers {
  stored: TransferRow[];
  inserts?: TransferRow[];
  isRecovery?: boolean;
}

/** Works out what changes of transfers, and people's decisions, do to deposits. It does no I/O. */
export class DepositPlan {
  readonly events: NewEvent[] = [];
  /** By withdrawal id, the transfer that it is credited as. */
  readonly creditedWithdrawals = new Map<string, string>();
  private readonly book: DepositBook;
  private readonly touched = new Set<DepositRow>();

  constructor(
    private readonly chain: Chain,
    private readonly stored: DepositRow[],
    private readonly transfers: Transfers,
  ) {
    this.book = new DepositBook(chain, stored, () => [...transfers.stored, ...(transfers.inserts ?? [])]);
  }

  get inserts(): DepositRow[] {
    return this.book.added;
  }

  get updates(): DepositRow[] {
    return this.stored.filter((deposit) => this.touched.has(deposit));
  }

  /** Lets new transfers take over the deposits of those that were reverted before. */
  releaseReverted(except?: Set<TransferRow>): void {
    for (const row of this.transfers.stored)
      if (row.status === 'REVERTED' && !except?.has(row)) this.book.release(row);
  }

  /** Applies the announced changes of one batch, in their order, and gives each confirmed transfer its purpose. */
  follow(
    changes: Change[],
    decide: (row: TransferRow) => Verdict,
    confirmationsOf: (change: Change) => number,
  ): void {
    const reverted = new Set(changes.filter(({ status }) => status === 'REVERTED').map(({ row }) => row));
    this.releaseReverted(reverted);

    for (const change of changes) {
      const { row, status } = change;
      if (status === 'REVERTED') {
        const deposit = this.book.of(row);
        if (deposit?.status === 'CREDITED') this.move(deposit, 'REVERSED', row, 0);
        this.book.release(row);
      } else if (status === 'CONFIRMED') {
        const { purpose, payment } = decide(row);
        row.purpose = purpose;
        if (payment) this.confirm(row, payment, confirmationsOf(change));
        else this.drop(row, confirmationsOf(change));
      } else if (row.status === 'SEEN') {
        const { payment } = decide(row);
        if (payment) this.see(row, payment, confirmationsOf(change));
      }
    }
    // Last, since a deposit that another transfer has taken over in this batch was never gone.
    for (const row of reverted) this.drop(row, 0);
  }

  /** A confirmed transfer has proved to be a withdrawal's payment, which ends the doubt about whose money it is. */
  confirmAsWithdrawal(row: TransferRow, payment: Payment, confirmations: number): void {
    const deposit = this.book.of(row);
    const wasInDoubt = deposit?.reason === 'OWN_FUNDS' || deposit?.reason === 'MAYBE_GAS';
    if (!deposit || deposit.status === 'DROPPED' || (wasInDoubt && !deposit.ruling))
      this.confirm(row, payment, confirmations);
    else this.noteWithdrawals(row, payment);
  }

  /** Applies a person's decision on the deposit of this confirmed transfer. */
  rule(row: TransferRow, { status, accountId }: Omit<Ruling, 'payment'>, confirmations: number): void {
    const deposit = this.book.claim(row, false);
    deposit.ruling = { status, accountId, payment: digestOf(row, deposit) };
    deposit.accountId = accountId;
    this.move(deposit, status, row, confirmations);
  }

  private see(row: TransferRow, payment: Payment, confirmations: number): void {
    const deposit = this.claim(row);
    if (deposit.ruling?.status === 'REVERSED') return;
    describe(deposit, row, payment);
    deposit.reason = null;
    this.move(deposit, 'PENDING', row, confirmations);
  }

  private confirm(row: TransferRow, payment: Payment, confirmations: number): void {
    const deposit = this.claim(row);
    describe(deposit, row, payment);
    this.noteWithdrawals(row, payment);
    const isScreened = needsScreening(assetOf(this.chain, row), payment.rawAmount);
    deposit.reason = payment.doubt ?? (isScreened ? 'SCREENING' : null);
    if (deposit.ruling && deposit.ruling.payment !== digestOf(row, deposit)) deposit.ruling = null;

    const { ruling } = deposit;
    if (ruling) deposit.accountId = ruling.accountId;
    // What an admin has taken back stays so, and is not taken back twice.
    if (ruling?.status === 'REVERSED') return;
    this.move(deposit, ruling?.status ?? (deposit.reason ? 'NEEDS_REVIEW' : 'CREDITED'), row, confirmations);
  }

  private drop(row: TransferRow, confirmations: number): void {
    const deposit = this.book.of(row);
    if (deposit && deposit.status !== 'REVERSED' && deposit.status !== 'DROPPED')
      this.move(deposit, 'DROPPED', row, confirmations);
  }

  private noteWithdrawals(row: TransferRow, { withdrawalIds }: Payment): void {
    for (const id of withdrawalIds) this.creditedWithdrawals.set(id, row.id);
  }

  private claim(row: TransferRow): DepositRow {
    const deposit = this.book.claim(row, this.transfers.isRecovery ?? false);
    if (deposit.version > 0) this.touched.add(deposit);
    return deposit;
  }

  private move(deposit: DepositRow, status: DepositStatus, row: TransferRow, confirmations: number): void {
    if (deposit.version > 0) this.touched.add(deposit);
    deposit.status = status;
    deposit.version++;
    if (status === 'CREDITED') deposit.credits++;
    const followed = isFollowed(this.chain.config);
    this.events.push({
      id: eventIdOf(deposit, followed),
      type: EVENT_OF_STATUS[status],
      transferId: row.id,
      confirmations,
      data: eventDataOf(deposit, row, followed),
    });
  }
}

function describe(deposit: DepositRow, row: TransferRow, { doubt, rawAmount, senders }: Payment): void {
  deposit.accountId = doubt === 'NO_CUSTOMER' ? null : row.accountId;
  deposit.rawAmount = rawAmount;
  deposit.senders = senders;
  deposit.blockTimeMs = row.blockTimeMs ?? deposit.blockTimeMs;
}

/** A decision holds for as long as the same senders pay the same amount to the same account. */
function digestOf({ accountId }: TransferRow, { rawAmount, senders }: DepositRow): string {
  return derivedId([accountId, rawAmount, ...senders.toSorted()].join('\n'));
}
