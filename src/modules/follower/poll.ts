import type { CanonicalBlock, DecodedBlockStore, PurposeOf } from '../../domain';
import type { Lease } from '../../platform/jobs';
import type { RangePage, Tip } from '../../providers';
import type { AddressFilter } from '../accounts';
import type { CheckResults, Reading } from '../ledger';
import type { ChainTiming } from './timing/chain-timing';

/** With more blocks than this to read, the newest do not wait for the others. */
export const FAR_BEHIND_BLOCKS = 64;

/** One round of following: the lease, the chain as it was stored when the round began, and the node's tip. */
export interface Poll extends Reading {
  lease: Lease;
  tip: Tip;
  /** The tip's height, until the head lane has read further. */
  newestHead: number;
  /** The stored head, which each commit that moves a cursor brings up to `newestHead`. */
  storedHead: number | null;
  /** The poll begins after a break or a poll that took too long, and has many blocks to read. */
  isFarBehind: boolean;
  /** The poll has begun to read the blocks up to its tip, or has read them. */
  isScanning: boolean;
  timing: ChainTiming;
  decoded: DecodedBlockStore;
  /** Each page needs a filter of its own. Undefined until the chain's addresses have been read. */
  newFilter: () => Promise<AddressFilter | undefined>;
}

interface CheckedPage extends RangePage {
  /** The blocks of the page's chain at the heights that have transfers, or whose hashes are kept. */
  canonical: CanonicalBlock[];
}

export interface HeadPage extends CheckedPage {
  purpose: PurposeOf<'head'>;
  filter?: AddressFilter;
  /** Nothing is stored at the page's heights, and its read met no registered address and filtered none out. */
  seemsQuiet: boolean;
}

export interface FinalPage extends CheckedPage {
  purpose: PurposeOf<'confirming'>;
  results: CheckResults;
}

/** Whether a poll that went well has anything left to record: a new head, the end of a fault, or a head that has stalled. */
export function changesStatus({ chain, newestHead, storedHead }: Poll, tookMs: number): boolean {
  if (storedHead !== newestHead) return true;
  if (storedHead !== chain.headHeight) return false;
  const hasStalled = chain.headStillMs + tookMs > chain.config.stallAfterMs;
  return hasStalled || chain.status !== 'UP' || chain.lastError !== null;
}
