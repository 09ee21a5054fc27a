import { heightsBetween } from '../../../domain';
import type { Call } from '../../call';
import type { EvmNode } from '../node/evm-node';
import type { Receipts } from '../node/receipts';
import { missingReceipts } from '../node/unreadable';

/** No client prunes the receipts of its newest blocks. */
const ALWAYS_KEPT_BLOCKS = 64;
const PROOF_FRESH_MS = 60_000;
/** Nodes prune in steps, so an earlier proof does not cover the blocks just above its own. */
const PROOF_MARGIN_BLOCKS = 64;
/** A transaction is looked for in this many blocks in a row, and then in a few spread over the rest. */
const BLOCKS_IN_A_ROW = 128;
const SPREAD_BLOCKS = 16;

/**
 * Makes sure that one endpoint keeps the logs of old blocks, since a node that has pruned them may answer with an empty
 * list. Nodes prune from the oldest block on, so one receipt proves that all later blocks are kept.
 */
export class LogRetention {
  /** A depth below the head, not a height, because pruning follows the head. */
  private kept = { depth: 0, until: 0 };
  private withoutTransactions = { from: 0, to: -1, until: 0 };

  constructor(
    private readonly node: EvmNode,
    private readonly receipts: Receipts,
  ) {}

  /** Throws unless the node keeps the logs of these blocks. `firstLog` is the first block for which it gave one. */
  async prove(
    range: { from: number; to: number; firstLog?: number },
    head: number,
    call: Call,
  ): Promise<void> {
    const { from, firstLog = Infinity } = range;
    const to = Math.min(range.to, firstLog - 1, head - ALWAYS_KEPT_BLOCKS);
    if (this.isProved(from, to, head)) return;

    const sample = await this.node.firstWithTransactions(heightsToSearch(from, to), call);
    if (sample && !(await this.receipts.areKept(sample, call))) throw missingReceipts(from);
    const until = Date.now() + PROOF_FRESH_MS;
    // Empty blocks before the sample prove nothing about the depth, but have no logs either.
    const provedFrom = sample?.number ?? firstLog;
    const depth = head - provedFrom - PROOF_MARGIN_BLOCKS;
    if (depth >= this.kept.depth || Date.now() >= this.kept.until) this.kept = { depth, until };
    this.withoutTransactions = { from, to: Math.min(to, provedFrom - 1), until };
  }

  private isProved(from: number, to: number, head: number): boolean {
    const { kept, withoutTransactions: empty } = this;
    const now = Date.now();
    const start = now < empty.until && empty.from <= from ? Math.max(from, empty.to + 1) : from;
    return start > to || (now < kept.until && head - start <= kept.depth);
  }
}

function heightsToSearch(from: number, to: number): number[] {
  // The genesis block has no transactions.
  const first = Math.max(1, from);
  const last = Math.min(to, first + BLOCKS_IN_A_ROW - 1);
  const step = (to - last) / SPREAD_BLOCKS;
  const spread = step > 0 ? heightsBetween(1, SPREAD_BLOCKS).map((nth) => last + Math.ceil(nth * step)) : [];
  return [...new Set([...heightsBetween(first, last), ...spread])];
}
