import type { Direction } from '../../../domain';
import type { StatusInBlock } from '../ingestion/transfer-state';

/** What one report says of its transfer. Statements are stored as JSON. */
export interface Statement extends StatusInBlock {
  /** In base units. */
  amount: string;
  direction: Direction;
  sequence: number | null;
  /** The transfer was reported as `SEEN`, and is `CONFIRMED` only by its count of confirmations. */
  confirmedByCount: boolean;
  /** A revert has named this height, and not said which block. */
  isContested?: boolean;
  blockTimeMs?: number;
}

export interface Accepted {
  /** All that must be remembered of the transfer from now on. */
  statements: Statement[];
  /** Where the transfer is now. Undefined if it is in no block. */
  current: Statement | undefined;
}

export interface Refused {
  /** Completes a sentence that begins with "sequence". */
  refusal: string;
  /** All that must be remembered from now on, where the refusal adds to it. */
  statements?: Statement[];
}

export type ReportDecision = Accepted | Refused;

type Block = Pick<StatusInBlock, 'blockHeight' | 'blockHash'>;

/** A block is known by its hash, or by its height where either side has no hash. */
export function sameBlock(a: Block, b: Block): boolean {
  return a.blockHash !== null && b.blockHash !== null
    ? a.blockHash === b.blockHash
    : a.blockHeight === b.blockHeight;
}

/** Whether a revert is about this block. Where a hash is missing, one that names no known block is about it too. */
export function reverts(revert: Statement, block: Block, known: readonly Statement[]): boolean {
  if (sameBlock(revert, block)) return true;
  const hasBothHashes = revert.blockHash !== null && block.blockHash !== null;
  return !hasBothHashes && !known.some((each) => sameBlock(each, revert));
}

/** Keeps one statement for a status in a block, so that repeats take no room: the one with the highest sequence. */
export function withStatement(statements: readonly Statement[], added: Statement): Statement[] {
  const twin = statements.find(
    ({ status, blockHeight, blockHash }) =>
      status === added.status && blockHash === added.blockHash && blockHeight === added.blockHeight,
  );
  if (twin && (twin.sequence ?? -1) >= (added.sequence ?? -1)) return [...statements];
  return [...statements.filter((each) => each !== twin), added];
}
