import { base58 } from '@scure/base';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer, PrunedError, unless } from '../../provider-error';
import { FINALIZED, type SolanaNode } from '../node/solana-node';
import { readAccounts } from '../state/accounts';
import { linkedHeaders, type PlacedBlock, type Search, SLOTS_AT_ONCE } from './block-search';

/** The chain keeps the hashes that it still takes in this account: a count, and then each hash with a fee. */
const RECENT_HASHES = {
  account: 'SysvarRecentB1ockHashes11111111111111111111',
  at: 8,
  entryBytes: 40,
  count: 150,
};

/** One call serves every watch. A hash that is missing may still be good, since it may be newer than the node. */
export async function recentBlockhashes(node: SolanaNode, call: Call): Promise<Set<string>> {
  const { account, at, entryBytes, count } = RECENT_HASHES;
  const terms = { commitment: 'processed', dataSlice: { offset: at, length: count * entryBytes } };
  const [state] = await readAccounts(node, [account], terms, call);
  const data = Buffer.from(state?.account?.data[0] ?? '', 'base64');
  const hashes = new Set<string>();
  for (let offset = 0; offset < data.length; offset += entryBytes)
    hashes.add(base58.encode(data.subarray(offset, offset + 32)));
  return hashes;
}

export async function isStillValid(node: SolanaNode, hash: string, call: Call): Promise<boolean> {
  const answer = await node.ask('isBlockhashValid', [hash, FINALIZED], call);
  return parseAnswer(z.object({ value: z.boolean() }), answer, 'validity').value;
}

/** The hashes of a span's blocks, as far as it has been read. */
interface Span {
  nextSlot: number;
  blocks: Map<string, PlacedBlock>;
}

/** Finds a block by its hash, which no call does. What has been read is kept, so a search goes on where it stopped. */
export class Blockhashes {
  private readonly spans = new LRUCache<number, Span>({ max: 500 });
  private readonly slotsByTime = new LRUCache<number, number>({ max: 10_000 });

  constructor(private readonly node: SolanaNode) {}

  /** Looks back from a slot. Undefined if the block is not there, if the node has pruned it, or if no reads are left. */
  async find(
    hash: string,
    fromSlot: number,
    slots: number,
    search: Search,
  ): Promise<PlacedBlock | undefined> {
    const top = Math.min(fromSlot, search.finalSlot);
    const lowest = spanStartOf(Math.max(0, top - slots));
    for (let first = spanStartOf(top); first >= lowest; first -= SLOTS_AT_ONCE) {
      const span = this.spans.get(first) ?? { nextSlot: first, blocks: new Map<string, PlacedBlock>() };
      const last = Math.min(first + SLOTS_AT_ONCE - 1, search.finalSlot);
      if (!span.blocks.has(hash) && span.nextSlot <= last) {
        if (search.readsLeft <= 0) return undefined;
        const blocks = await unless([PrunedError], linkedHeaders(this.node, search).all(span.nextSlot, last));
        if (!blocks) return undefined;
        for (const block of blocks) span.blocks.set(block.blockhash, block);
        this.spans.set(first, { ...span, nextSlot: last + 1 });
      }
      if (span.blocks.has(hash)) return span.blocks.get(hash);
    }
    return undefined;
  }

  /** A slot shortly after a time that the final block has passed. Undefined if no reads are left. */
  async slotAfter(timeMs: number, search: Search): Promise<number | undefined> {
    if (this.slotsByTime.has(timeMs) || search.readsLeft <= 0) return this.slotsByTime.get(timeMs);
    const { finalSlot, call } = search;
    let [low, high] = [await this.node.claimedOldestSlot(call), finalSlot];
    while (high - low > SLOTS_AT_ONCE) {
      search.readsLeft--;
      const middle = Math.floor((low + high) / 2);
      const [slot] = await this.node.slotsWithBlocks(middle, middle + SLOTS_AT_ONCE, call);
      // A slot of which the node has no time counts as early.
      const seconds = slot === undefined ? 0 : ((await this.node.findHeader(slot, call))?.blockTime ?? 0);
      [low, high] = seconds * 1000 < timeMs ? [middle, high] : [low, middle];
    }
    this.slotsByTime.set(timeMs, high);
    return high;
  }
}

function spanStartOf(slot: number): number {
  return slot - (slot % SLOTS_AT_ONCE);
}
