import {
  type Asset,
  type BlockRange,
  type Chain,
  coversBlock,
  type Direction,
  endpointId,
  type Entry,
  findAsset,
  type Memo,
  type Posting,
  type Report,
  toBaseUnits,
} from '../../../domain';
import { accountAt, assetStartAt, type Owner } from '../../accounts';
import { StaleReadError } from '../stale-read-error';
import { memoKey, type Owners, type ReadScope } from './owners';
import { splitSelfPayments } from './self-payments';
import type { StatusInBlock } from './transfer-state';

/** What a source says of one transfer at one registered address. */
export interface Observation extends StatusInBlock {
  owner: Owner;
  address: string;
  asset: Asset;
  /** Below this block it is historical: stored, and not announced. */
  fromBlock: number;
  txHash: string;
  eventIndex: number;
  /** If a `SELF` transfer is stored under this index, it already stands for this one. */
  selfIndex?: number;
  direction: Direction;
  amount: bigint;
  counterparty: string | null;
  counterpartyAccountId: string | null;
  memo: Memo | null;
  /** Null where the source gives none. */
  blockTimeMs: number | null;
  minConfirmations?: number;
  needsTrace?: boolean;
  /** An `endpointId`. */
  readBy?: number;
}

export interface ReportObservation extends Observation {
  sequence: number | null;
  confirmations: number;
  /** It was reported as `SEEN`, with enough confirmations to be final. */
  confirmedByCount: boolean;
}

export interface IngestOptions extends ReadScope {
  /** Nobody asked for this read. What it finds that 0.1.0 missed is not announced: it may have been settled by hand. */
  isUnasked?: boolean;
  /** Blocks that will be read again when more memos are registered. A payment with an unknown memo is left until then. */
  awaitingMemos?: BlockRange[];
  /** Leaves out the entries and postings that it refuses. */
  takes?: (each: Entry | Posting) => boolean;
  /** What is found in these blocks is stored as historical. */
  silentBlocks?: BlockRange[];
  /** Where there are several endpoints, a coin that only one can trace is left out. Old blocks often have just one. */
  needsTwoTraces?: boolean;
}

/** One for each entry whose address watches its asset. */
export function observeEntries(
  entries: Entry[],
  owners: Owners,
  chain: Chain,
  options: IngestOptions,
): Observation[] {
  const { isUnasked, awaitingMemos = [], silentBlocks = [] } = options;
  const afterUpgrade = isUnasked ? (chain.upgradeHeight ?? -1) + 1 : 0;
  const endpointIds = endpointIdsOf(chain);
  const observations: Observation[] = [];
  for (const entry of splitSelfPayments(entries, owners)) {
    const owner = owners.watcherOf(entry, options);
    if (!owner || !isWanted(entry, options)) continue;
    if (coversBlock(awaitingMemos, entry.blockHeight) && hasUnknownMemo(entry, owner)) continue;
    const {
      asset,
      txHash,
      eventIndex,
      direction,
      amount,
      counterparty,
      memo,
      blockHeight,
      blockHash,
      blockTimeMs,
    } = entry;
    if (blockTimeMs === null) throw StaleReadError.ofNewAddress();
    const other = owners.counterpartyOf(entry);
    const counterpartyAccountId = other ? accountAt(other, blockHeight) : null;
    // Whoever added an asset to an address has said from where it is to be announced.
    const isOld = owner.predatesUpgrade && asset.predatesUpgrade && !assetStartAt(owner, asset, blockHeight);
    observations.push({
      owner,
      address: owner.address,
      asset,
      fromBlock: coversBlock(silentBlocks, blockHeight)
        ? Infinity
        : Math.max(firstAnnouncedBlock(owner, asset, blockHeight), isOld ? afterUpgrade : 0),
      txHash,
      eventIndex,
      selfIndex: entry.selfIndex,
      direction,
      amount,
      counterparty,
      counterpartyAccountId,
      memo,
      status: 'SEEN',
      blockHeight,
      blockHash,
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
  const unknown = { counterparty: null, counterpartyAccountId: null, memo: null, blockTimeMs: null };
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
    ...unknown,
  };
}

function endpointIdsOf({ config }: Chain): number[] {
  return config.rpc.map((_url, index) => endpointId(config, index + 1));
}

function hasUnknownMemo({ direction, memo }: Entry, owner: Owner): boolean {
  return direction !== 'OUTBOUND' && owner.memo === '' && memoKey(memo) !== null;
}

export function isWanted(each: Entry | Posting, { takes }: IngestOptions): boolean {
  return takes?.(each) ?? true;
}

/** For a transfer at this height, since an address may have watched an asset in several stretches. */
export function firstAnnouncedBlock(owner: Owner, asset: Asset, blockHeight: number): number {
  return Math.max(owner.fromBlock, assetStartAt(owner, asset, blockHeight) ?? 0, asset.fromBlock ?? 0);
}
