import type { BlockRef, CanonicalBlock } from '../../domain';

const HASHES_AT_ONCE = 32;

interface Fork {
  /** The highest kept block that is still on the chain. Undefined if the node has none of them. */
  ancestor: BlockRef | undefined;
  /** The next kept height above the ancestor. The fork is known exactly if the two are neighbours. */
  lowestReplaced: number;
}

/** Compares the kept hashes with the node's, from the top down. */
export async function findFork(
  scannedHeight: number,
  keptBelow: (height: number, limit: number) => Promise<CanonicalBlock[]>,
  canonicalAt: (heights: number[]) => Promise<CanonicalBlock[]>,
): Promise<Fork> {
  let lowestReplaced = scannedHeight + 1;
  // Most often the scanned block is still there, so that is tried alone.
  let kept = await keptBelow(lowestReplaced, 1);
  while (kept.length > 0) {
    const canonical = new Set((await canonicalAt(kept.map(({ height }) => height))).map(({ hash }) => hash));
    for (const { height, hash } of kept) {
      if (hash !== null && canonical.has(hash)) return { ancestor: { height, hash }, lowestReplaced };
      lowestReplaced = height;
    }
    kept = await keptBelow(lowestReplaced, HASHES_AT_ONCE);
  }
  return { ancestor: undefined, lowestReplaced };
}
