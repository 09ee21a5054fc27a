import { LRUCache } from 'lru-cache';
import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { Sender } from '../../transactions/transaction-reader';
import type { RpcRequest } from '../../transport/json-rpc';
import { type EvmNode, refOf } from '../node/evm-node';
import { isPassingTrouble } from '../node/unreadable';
import { type Block, quantity, toQuantity } from '../node/wire';
import { authorizerIn, isSentBy } from './authorizations';

/** Whole blocks take long, and other watches wait meanwhile. */
const MAX_BLOCKS = { perLookUp: 200, perRequest: 10 };
/** The head at which a watch began was not final, and a replacement may have been a little quicker than the watch. */
const BLOCKS_BEFORE_WATCH = 16;
const MAX_TRAILS = 10_000;

export type NonceUse =
  | { kind: 'found'; txHash: string; block: BlockRef }
  /** Blocks are left to read. None up to `clearTo` has used the nonce. */
  | { kind: 'searching'; clearTo: number }
  /** The node cannot show what used the nonce. */
  | { kind: 'untraceable' };

/** How far one search has come. `usedBy` is the earliest block at which the nonce is known to be used. */
interface Trail {
  usedBy: BlockRef;
  clearTo: number;
}

/** One node's trails. Without them, a search would chase the node's oldest state, which moves on with every block. */
export class Trails extends LRUCache<string, Trail> {
  constructor() {
    super({ max: MAX_TRAILS });
  }
}

export function countRequest(from: string, height: number): RpcRequest {
  return { method: 'eth_getTransactionCount', params: [from, toQuantity(height)] };
}

/**
 * Finds the transactions that used nonces, for one batch of look-ups. No method looks one up by nonce, so this searches for
 * the block where the sender's count passed it. Where that state is gone, it reads the blocks since the watch began.
 */
export class NonceSearch {
  /** Null for a height that has no block. */
  private readonly blocks = new Map<number, Block | null>();
  private blocksLeft = MAX_BLOCKS.perLookUp;

  constructor(
    private readonly node: EvmNode,
    private readonly head: number,
    private readonly trails: Trails,
    private readonly call: Call,
  ) {}

  /** The nonce must be used by the head. */
  async find(txHash: string, sender: Sender, sinceHeight: number | null): Promise<NonceUse> {
    const key = [txHash, sender.from, sender.nonce].join();
    let trail = this.trails.get(key);
    let [block] = trail && trail.usedBy.height <= this.head ? await this.read([trail.usedBy.height]) : [];
    if (!trail || block?.hash !== trail.usedBy.hash) {
      [block] = await this.read([await this.earliestUse(sender)]);
      if (!block) return { kind: 'untraceable' };
      trail = { usedBy: refOf(block), clearTo: -1 };
      this.trails.set(key, trail);
    }

    const user =
      block.transactions.find((each) => isSentBy(each, sender)) ??
      (await authorizerIn(block, sender, (height) => this.countAt(sender, height)));
    if (user) return { kind: 'found', txHash: user.hash, block: trail.usedBy };
    if (sinceHeight === null) return { kind: 'untraceable' };
    trail.clearTo = Math.max(trail.clearTo, sinceHeight - BLOCKS_BEFORE_WATCH);
    return this.follow(trail, sender);
  }

  /** Goes backwards from the head, since most nodes keep only recent state. */
  private async earliestUse(sender: Sender): Promise<number> {
    const isUsedAt = async (height: number): Promise<boolean> =>
      ((await this.countAt(sender, height)) ?? 0) > sender.nonce;
    let used = this.head;
    let free = used - 1;
    for (let stride = 2; free >= 0 && (await isUsedAt(free)); stride *= 2) {
      used = free;
      free = Math.max(-1, used - stride);
    }
    while (used - free > 1) {
      const middle = Math.floor((used + free) / 2);
      if (await isUsedAt(middle)) used = middle;
      else free = middle;
    }
    return used;
  }

  /** Reads on from the trail's end, and moves it. */
  private async follow(trail: Trail, sender: Sender): Promise<NonceUse> {
    while (trail.clearTo + 1 < trail.usedBy.height) {
      const length = Math.min(MAX_BLOCKS.perRequest, trail.usedBy.height - trail.clearTo - 1);
      const heights = Array.from({ length }, (_each, index) => trail.clearTo + 1 + index);
      const unread = heights.filter((height) => !this.blocks.has(height)).length;
      if (unread > this.blocksLeft) return { kind: 'searching', clearTo: trail.clearTo };
      this.blocksLeft -= unread;

      for (const block of await this.read(heights)) {
        const next = block.transactions.find(
          ({ from, nonce }) => from === sender.from && (nonce ?? -1) >= sender.nonce,
        );
        if (!next) continue;
        trail.usedBy = refOf(block);
        trail.clearTo = block.number - 1;
        // A later nonce shows that this one was used before the watch began, or by no transaction.
        return isSentBy(next, sender)
          ? { kind: 'found', txHash: next.hash, block: trail.usedBy }
          : { kind: 'untraceable' };
      }
      trail.clearTo += length;
    }
    return { kind: 'untraceable' };
  }

  /** Undefined if the node lacks that state, which nodes say in many ways. */
  private async countAt({ from }: Sender, height: number): Promise<number | undefined> {
    const answer = await this.node.ask(countRequest(from, height), this.call);
    if (answer instanceof Error && isPassingTrouble(answer)) throw answer;
    return quantity.safeParse(answer).data;
  }

  /** Fetches each block once, since a payment and its fee bumps are searched for in the same ones. */
  private async read(heights: number[]): Promise<Block[]> {
    const unread = heights.filter((height) => !this.blocks.has(height));
    const fetched = await this.node.blocks(unread, this.call);
    for (const height of unread)
      this.blocks.set(height, fetched.find(({ number }) => number === height) ?? null);
    return heights.flatMap((height) => this.blocks.get(height) ?? []);
  }
}
