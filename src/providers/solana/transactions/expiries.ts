import { LRUCache } from 'lru-cache';
import type { LookUpResult, TransactionQuery } from '../../transactions/transaction-reader';
import type { SolanaNode } from '../node/solana-node';
import type { Header } from '../node/wire';
import { type BlockSearch, LIFE_BLOCKS, type PlacedBlock, type Search } from './block-search';
import { type Blockhashes, isStillValid } from './blockhashes';
import { ABSENT, minedIn, WAITING } from './results';

/** A deadline further from the final height is most likely a slot or a mistake, and would take too many blocks to search. */
const MAX_BLOCKS_AWAY = 1000;
/** How far before a watch's start its blockhash is looked for: first nearby, and then about a quarter of an hour back. */
const DEPTHS_IN_SLOTS = [512, 4096];
/** A sender's newest block is ahead of the final one, and the chain's clock differs from ours. */
const LEAD = { slots: 64, ms: 30_000 };
/** A node may not have a hash this soon that the sender got from another. */
const NEW_WATCH_MS = 5000;

/** What one look-up shares among its watches. */
export interface Survey {
  search: Search;
  final: Header & { blockHeight: number };
  blocks: BlockSearch;
}

/** Proves at one node that a transaction has expired, by searching every block that could hold it. */
export class Expiries {
  /** The transactions that were proved dead. They are asked about until every endpoint says so. */
  private readonly dead = new LRUCache<string, true>({ max: 10_000 });
  /** Hashes whose blocks were not found. A provider may get blocks back, so they are looked for again after an hour. */
  private readonly unplaced = new LRUCache<string, true>({ max: 10_000, ttl: 3_600_000 });

  constructor(
    private readonly node: SolanaNode,
    private readonly blockhashes: Blockhashes,
  ) {}

  /** By a height that the caller gave. */
  async byDeadline(txHash: string, deadline: number, survey: Survey): Promise<LookUpResult> {
    const { blockHeight } = survey.final;
    if (Math.abs(deadline - blockHeight) > MAX_BLOCKS_AWAY) return ABSENT;
    if (deadline >= blockHeight) return WAITING;
    await survey.blocks.backTo(deadline - LIFE_BLOCKS);
    return verdictOn(txHash, survey);
  }

  /**
   * By the transaction's own blockhash. One whose block is not found proves nothing. It may be from a dead fork or
   * another network, but it may also be old, and its transaction mined long before we heard of it.
   */
  async byBlockhash(query: TransactionQuery, hash: string, survey: Survey): Promise<LookUpResult> {
    const { txHash, sinceHeight, startedAtMs = 0 } = query;
    const { search, final } = survey;
    if (this.dead.has(txHash)) return verdictOn(txHash, survey);
    if (this.unplaced.has(hash)) return ABSENT;
    const isNew =
      Date.now() - startedAtMs < NEW_WATCH_MS && search.finalSlot < (sinceHeight ?? 0) + LEAD.slots;
    if (isNew) return WAITING;

    const isPastStart = (final.blockTime ?? Infinity) * 1000 > startedAtMs + LEAD.ms;
    const block = await this.blockOf(hash, query, isPastStart, search);
    if (search.readsLeft <= 0 || (!block && !isPastStart)) return WAITING;
    if (!block) {
      this.unplaced.set(hash, true);
      return ABSENT;
    }
    const lastHeight = block.blockHeight + LIFE_BLOCKS;
    // The node is asked too, in case a network gives hashes a longer life.
    if (final.blockHeight < lastHeight || (await isStillValid(this.node, hash, search.call))) return WAITING;

    await survey.blocks.after(block, lastHeight);
    if (!survey.blocks.slots.has(txHash)) this.dead.set(txHash, true);
    return verdictOn(txHash, survey);
  }

  /** The height at the watch's start is stale if no worker was running then, so its time is tried too. */
  private async blockOf(
    hash: string,
    { sinceHeight, startedAtMs }: TransactionQuery,
    isPastStart: boolean,
    search: Search,
  ): Promise<PlacedBlock | undefined> {
    for (const depth of DEPTHS_IN_SLOTS) {
      const byHeight =
        typeof sinceHeight === 'number' &&
        (await this.blockhashes.find(hash, sinceHeight + LEAD.slots, depth, search));
      if (byHeight) return byHeight;
      const slot =
        startedAtMs && isPastStart
          ? await this.blockhashes.slotAfter(startedAtMs + LEAD.ms, search)
          : search.finalSlot;
      const byTime = slot !== undefined && (await this.blockhashes.find(hash, slot, depth, search));
      if (byTime) return byTime;
    }
    return undefined;
  }
}

/** Once every block that could hold the transaction has been searched. */
function verdictOn(txHash: string, { blocks, search }: Survey): LookUpResult {
  const slot = blocks.slots.get(txHash);
  return slot === undefined ? { ...ABSENT, isDead: true, searchedTo: search.finalSlot } : minedIn(slot);
}
