import type { Cursor } from '../../domain';

export interface Position {
  scanned: Cursor;
  confirmed: Cursor;
  /** Null after a resume, until the node has been asked. */
  head: number | null;
}

export interface PollResult {
  head: number | null;
  error: string | null;
  /** Whether the error, if any, takes the chain down. */
  isDown: boolean;
}
