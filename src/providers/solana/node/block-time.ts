import type { Call } from '../../call';
import type { Header } from './wire';

/** The chain's first months have no times at all, so the search must end. */
const BLOCKS_TO_SEARCH = 4;

/** In seconds, the time of this slot's block or else of the nearest before it. A node may have none for a block. */
export async function timeNear(
  node: { findHeader(slot: number, call: Call): Promise<Header | undefined> },
  slot: number,
  call: Call,
): Promise<number | null> {
  for (let [at, tries] = [slot, 0]; tries < BLOCKS_TO_SEARCH; tries++) {
    const header = await node.findHeader(at, call);
    if (!header) break;
    if (header.blockTime) return header.blockTime;
    at = header.parentSlot;
  }
  return null;
}
