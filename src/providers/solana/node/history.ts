import type { Call } from '../../call';
import { InconsistentError, PrunedError } from '../../provider-error';
import type { Header } from './wire';

/** How far ahead blocks are listed, while none is found. A node lists no wider range than the last. */
export const WIDTHS = [64, 5000, 500_000] as const;

/** The node does not serve a block that is known to exist. */
export class MissingBlockError extends InconsistentError {
  constructor(readonly slot: number) {
    super(`Provider lacks the block of slot ${slot}.`);
  }
}

interface Archive {
  finalSlot(call: Call): Promise<number>;
  claimedOldestSlot(call: Call): Promise<number>;
  slotsWithBlocks(from: number, to: number, call: Call): Promise<number[]>;
  findHeader(slot: number, call: Call): Promise<Header | undefined>;
}

/**
 * Throws `PrunedError` if the node's history starts after this slot. That makes callers skip slots, and a node may name
 * a later start than it has. So it is asked for the blocks too.
 */
export async function assertKeeps(node: Archive, slot: number, call: Call): Promise<void> {
  const claimed = await node.claimedOldestSlot(call);
  if (slot >= claimed || claimed > (await node.finalSlot(call))) return;

  const below =
    (await node.findHeader(claimed, call))?.parentSlot ??
    (await node.slotsWithBlocks(Math.max(0, claimed - WIDTHS[0]), claimed - 1, call)).at(-1);
  if (below !== undefined && below < slot) return;
  if (below === undefined || !(await node.findHeader(below, call))) throw new PrunedError(claimed, 'slots');

  const oldest = await firstListed(node, slot, below, call);
  const hasOnlySkipped =
    oldest === slot || ((await node.findHeader(oldest, call))?.parentSlot ?? slot) < slot;
  if (!hasOnlySkipped) throw new PrunedError(oldest, 'slots');
}

/** The first slot from `from` on that may have a block at this node, which has one at `last`. */
async function firstListed(node: Archive, from: number, last: number, call: Call): Promise<number> {
  let end = from;
  for (const width of WIDTHS) {
    end = Math.min(from + width, last);
    const [first] = end > from ? await node.slotsWithBlocks(from, end - 1, call) : [];
    if (first !== undefined || end === last) return first ?? last;
  }
  return end;
}
