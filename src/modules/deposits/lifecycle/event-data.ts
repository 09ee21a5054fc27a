// A deposit's event names its transfer, and stores only what that cannot tell.
import type { StoredEvent } from '../../events';
import type { Transfer, TransferRow } from '../../ledger';
import {
  DEPOSIT_STATUSES,
  type DepositRow,
  type DepositState,
  type DepositStatus,
  EVENT_OF_STATUS,
} from '../deposit';
import { followedDepositId } from './deposit-ids';

type EventData = Omit<DepositState, 'transferId' | 'status'> & Partial<Pick<Transfer, 'blockHeight'>>;

/** Undefined for the usual deposit of a rescan, which is all in its transfer. */
export function eventDataOf(
  deposit: DepositRow,
  row: TransferRow,
  isFollowed: boolean,
): EventData | undefined {
  const { id, accountId, reason, rawAmount, senders, blockTimeMs, recovered, version } = deposit;
  const isPlain =
    isFollowed &&
    version === 1 &&
    reason === null &&
    !recovered &&
    accountId === row.accountId &&
    rawAmount === row.amount &&
    senders[0] === row.counterparty;
  // A reported transfer may still get another height.
  const { blockHeight } = row;
  return isPlain
    ? undefined
    : { id, accountId, reason, rawAmount, senders, blockTimeMs, blockHeight, recovered, version };
}

export function statusOfEvent({ type }: StoredEvent): DepositStatus | undefined {
  return DEPOSIT_STATUSES.find((status) => EVENT_OF_STATUS[status] === type);
}

export function stateInEvent(event: StoredEvent, transfer: Transfer): DepositState & EventData {
  const { id: transferId, accountId, rawAmount, counterparty, blockTime } = transfer;
  const data = (event.data as EventData | null) ?? {
    id: followedDepositId(transferId),
    accountId,
    reason: null,
    rawAmount,
    senders: [counterparty as string],
    blockTimeMs: blockTime.getTime(),
    recovered: false,
    version: 1,
  };
  return { ...data, transferId, status: statusOfEvent(event) as DepositStatus };
}
