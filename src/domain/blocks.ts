/** Both ends are included. */
export interface BlockRange {
  fromBlock: number;
  toBlock: number;
}

export interface BlockRef {
  height: number;
  hash: string;
}

/** The block that the chain has at a height now. The hash is null if the height is proved to have no block. */
export interface CanonicalBlock {
  height: number;
  hash: string | null;
}

/** How far a chain has been read. The hash is null if the chain cannot fork, or until the follower has looked it up. */
export interface Cursor {
  height: number;
  hash: string | null;
}

/** The range from the lowest block of these ranges to the highest. */
export function spanOf(ranges: BlockRange[]): BlockRange {
  return ranges.reduce(
    (a, b) => ({ fromBlock: Math.min(a.fromBlock, b.fromBlock), toBlock: Math.max(a.toBlock, b.toBlock) }),
    { fromBlock: Infinity, toBlock: -1 },
  );
}

/** The cursor's block, or null if it has no hash to check. */
export function toBlockRef({ height, hash }: Cursor): BlockRef | null {
  return hash === null ? null : { height, hash };
}

/** A block counts itself, so the head block has one confirmation. */
export function confirmationsAt(headHeight: number | null, blockHeight: number): number {
  return Math.max(0, (headHeight ?? 0) - blockHeight + 1);
}

export function coversBlock(ranges: readonly BlockRange[], height: number): boolean {
  return ranges.some(({ fromBlock, toBlock }) => fromBlock <= height && height <= toBlock);
}

/** Both ends are included. */
export function heightsBetween(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, offset) => from + offset);
}
