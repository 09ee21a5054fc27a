import {
  type BlockRange,
  type Chain,
  type CommitPurpose,
  coversBlock,
  endpointId,
  type Entry,
  findAsset,
  isKept,
  leavesOut,
  type Report,
  toBaseUnits,
} from '../../../domain';
import { accountAt, type Owner } from '../../accounts';
import { firstAnnouncedBlock, firstAnnouncedByRead } from '../announcing/announcement-rule';
import { StaleReadError } from '../stale-read-error';
import { memoKey, type Owners } from './owners';
import { splitSelfPayments } from './self-payments';
import type { StatusInBlock } from './transfer-state';

/** What a source says of one transfer at one registered address. */
export interface Observation
  extends StatusInBlock, Omit<Entry, 'inboundIndex' | 'uncreditable' | 'missedBy'> {
  owner: Owner;
  /** Below this block the transfer is historical: stored, and not announced. */
  fromBlock: number;
  /** A `SELF` transfer under this index was stored before the memo was registered, and stands for this payment. */
  selfIndex?: number;
  counterpartyAccountId: string | null;
  /** Null where the source gives none. */
  blockTimeMs: number | null;
  /** An `endpointId`, where an entry has the endpoint's number. */
  readBy?: number;
}

export interface ReportObservation extends Observation {
  initiator: string | null;
  sequence: number | null;
  confirmations: number;
  /** The transfer was reported as `SEEN`, with enough confirmations to be final. */
  confirmedByCount: boolean;
}

/** One observation for each entry that a read with this purpose stores. */
export function observeEntries(
  entries: Entry[],
  owners: Owners,
  chain: Chain,
  purpose: CommitPurpose,
  { awaitingMemos = [], dismissed = [] }: { awaitingMemos?: BlockRange[]; dismissed?: BlockRange[] } = {},
): Observation[] {
  const read = { chain, purpose, dismissed };
  const memosDueIn = leavesOut(purpose, 'awaited-memos') ? awaitingMemos : [];
  const endpointIds = chain.config.rpc.map((_url, index) => endpointId(chain.config, index + 1));
  const observations: Observation[] = [];
  for (const entry of splitSelfPayments(entries, owners)) {
    const owner = owners.watcherOf(entry, purpose);
    if (!owner || !isKept(entry, purpose)) continue;
    if (coversBlock(memosDueIn, entry.blockHeight) && hasUnknownMemo(entry, owner)) continue;
    const { blockHeight, blockTimeMs } = entry;
    if (blockTimeMs === null) throw StaleReadError.ofNewAddress();
    const other = owners.counterpartyOf(entry);
    observations.push({
      owner,
      address: owner.address,
      asset: entry.asset,
      fromBlock: firstAnnouncedByRead(owner, entry, read),
      txHash: entry.txHash,
      eventIndex: entry.eventIndex,
      selfIndex: entry.selfIndex,
      direction: entry.direction,
      amount: entry.amount,
      counterparty: entry.counterparty,
      counterpartyAccountId: other ? accountAt(other, blockHeight) : null,
      memo: entry.memo,
      status: 'SEEN',
      blockHeight,
      blockHash: entry.blockHash,
      blockTimeMs,
      minConfirmations: entry.minConfirmations,
      needsTrace: entry.needsTrace,
      readBy: entry.readBy ? endpointIds[entry.readBy - 1] : undefined,
    });
  }
  return observations;
}

/** Null for a report of an address or asset that we do not know. */
export function observeReport(report: Report, owners: Owners, chain: Chain): ReportObservation | null {
  const owner = owners.bare(report.address);
  const asset = findAsset(chain, report.asset);
  if (!owner || !asset) return null;
  const amount = toBaseUnits(report.amount, asset.decimals);

  const { txHash, eventIndex, direction, blockHeight, blockHash, confirmations } = report;
  const confirmedByCount = report.status === 'SEEN' && confirmations >= Number(chain.config.finality);
  const status = confirmedByCount ? 'CONFIRMED' : report.status;
  return {
    owner,
    address: owner.address,
    asset,
    fromBlock: firstAnnouncedBlock(owner, asset, blockHeight),
    txHash,
    eventIndex,
    direction,
    amount,
    status,
    blockHeight,
    blockHash,
    sequence: report.sequence ?? null,
    confirmations,
    confirmedByCount,
    counterparty: report.counterparty ?? null,
    // `ReportDetails` finds the parties' accounts, once it is known which block the transfer is in.
    counterpartyAccountId: null,
    initiator: report.initiator ?? null,
    blockTimeMs: report.blockTimeMs ?? null,
    memo: null,
  };
}

function hasUnknownMemo({ direction, memo }: Entry, owner: Owner): boolean {
  return direction !== 'OUTBOUND' && owner.memo === '' && memoKey(memo) !== null;
}
