import { type Asset, asFingerprint, type BlockRange, type Entry, type MayBeRegistered } from '../../domain';
import {
  type Call,
  orProviderError,
  ProviderError,
  PrunedError,
  type RangeReader,
  type RangeRequest,
} from '../../providers';

const MAX_MS = 10_000;
/** The first few addresses count as registered, and then about one in this many. The service too ignores most. */
const FIRST_ADDRESSES = 10;
const ONE_IN = 32;
/** A shorter span says nothing of a chain's pace: blocks' times are rough, and on some chains blocks come at random. */
const SHORTEST_SPAN = { ms: 5000, blocks: 5 };

/** How far back a transfer is looked for. Whole blocks cost a call or two each. */
const SEARCHED_BLOCKS = { first: 256, whole: 1024, filtered: 100_000 };

export interface Sample extends BlockRange {
  entries: Entry[];
  /** Why parts of these blocks cannot be read. */
  gapReasons: string[];
  tookMs: number;
}

/** Reads from the start of the range, as the follower does, until its end or for ten seconds. */
export async function readSample(
  reader: RangeReader,
  range: BlockRange,
  assets: Asset[],
  call: Call,
  { isFinal = true, untilFirstEntry = false } = {},
): Promise<Sample> {
  const first = new Set<number>();
  const mayBeRegistered: MayBeRegistered = (address) => {
    const fingerprint = asFingerprint(address);
    if (first.size < FIRST_ADDRESSES) first.add(fingerprint);
    return first.has(fingerprint) || fingerprint % ONE_IN === 0;
  };
  const registeredAmong: RangeRequest['registeredAmong'] = (addresses) =>
    Promise.resolve(new Set(addresses.filter((address) => mayBeRegistered(address))));

  const sample: Sample = { ...range, toBlock: range.fromBlock - 1, entries: [], gapReasons: [], tookMs: 0 };
  const startedAt = performance.now();
  while (sample.toBlock < range.toBlock && sample.tookMs < MAX_MS) {
    const request = {
      from: sample.toBlock + 1,
      to: range.toBlock,
      assets,
      anchor: null,
      purpose: { kind: 'inspection', isFinal } as const,
      registeredAmong,
      mayBeRegistered,
    };
    const { to, entries, gaps = [] } = await reader.read(request, call);
    sample.toBlock = to;
    sample.entries.push(
      ...entries.filter(({ address, blockTimeMs }) => blockTimeMs !== null && mayBeRegistered(address)),
    );
    sample.gapReasons.push(...gaps.map(({ reason }) => reason));
    sample.tookMs = performance.now() - startedAt;
    if (untilFirstEntry && sample.entries.some(hasTransaction)) break;
  }
  return sample;
}

/** A beacon withdrawal goes by its block's hash. */
export function hasTransaction({ txHash, blockHash }: Entry): boolean {
  return txHash !== blockHash;
}

/** Looks below a height for transfers, in ever longer stretches, until some are found or the node or the time gives out. */
export async function searchBelow(
  reader: RangeReader,
  height: number,
  assets: Asset[],
  call: Call,
): Promise<Pick<Sample, 'entries' | 'fromBlock'>> {
  const giveUpAt = performance.now() + MAX_MS;
  let lowest = Math.max(0, height - SEARCHED_BLOCKS[reader.readsWholeBlocks(assets) ? 'whole' : 'filtered']);
  let fromBlock = height;
  for (let size = SEARCHED_BLOCKS.first; fromBlock > lowest && performance.now() < giveUpAt; size *= 4) {
    const range = { fromBlock: Math.max(lowest, fromBlock - size), toBlock: fromBlock - 1 };
    const sample = await orProviderError(readSample(reader, range, assets, call, { untilFirstEntry: true }));
    if (sample instanceof PrunedError && sample.oldestHeight > range.fromBlock) lowest = sample.oldestHeight;
    else if (sample instanceof ProviderError) break;
    else if (sample.entries.some(hasTransaction)) return sample;
    else if (sample.toBlock < range.toBlock || sample.gapReasons.length > 0) break;
    else ({ fromBlock } = range);
  }
  return { entries: [], fromBlock };
}

/** How long the chain took to make these blocks, going by the entries' times. Undefined if they span too little to tell. */
export function msToMake({ entries, fromBlock, toBlock }: Sample): number | undefined {
  const [first, last] = [entries[0], entries.at(-1)];
  const spanMs = (last?.blockTimeMs ?? 0) - (first?.blockTimeMs ?? 0);
  if (
    !first ||
    !last ||
    spanMs < SHORTEST_SPAN.ms ||
    last.blockHeight - first.blockHeight < SHORTEST_SPAN.blocks
  )
    return undefined;
  return (spanMs / (last.blockHeight - first.blockHeight)) * (toBlock - fromBlock + 1);
}
