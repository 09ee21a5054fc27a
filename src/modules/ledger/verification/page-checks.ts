import {
  type Asset,
  type BlockRef,
  type Chain,
  coversBlock,
  quorumRuleOf,
  endpointNumbers,
  type Entry,
  groupByPlacement,
  READ_RULES,
  type StoringPurpose,
  votesNeeded,
} from '../../../domain';
import type { RangePage } from '../../../providers';
import type { AddressFilter } from '../../accounts';
import type { Gap } from '../../chains';
import { isAnnounced } from '../announcing/announcement-rule';
import { matchRows } from '../ingestion/match-rows';
import type { LiveRow } from '../store/ingestion.repository';
import { CheckResults } from './check-results';
import type { TransactionCheck } from './transaction-check';

/** A page of final blocks, and how it was read. */
export interface FinalPage extends Pick<RangePage, 'from' | 'to' | 'entries' | 'postings' | 'decoded'> {
  purpose: Exclude<StoringPurpose, { kind: 'head' | 'held' }>;
  gaps?: Omit<Gap, 'reason'>[];
  assets: Asset[];
  /** A block of our chain, at or above the page's end. */
  anchor: BlockRef | null;
  filter?: AddressFilter;
}

/** Opens a check for each of a page's transactions that needs one. */
export class PageChecks {
  readonly results: CheckResults;
  /** The checks of confirmed transfers that the page lacks. */
  readonly missed: TransactionCheck[] = [];
  private readonly numberOf: (endpointId: number | null) => number;

  constructor(
    private readonly chain: Chain,
    private readonly page: FinalPage,
  ) {
    this.results = new CheckResults(page.filter, page.postings);
    this.numberOf = endpointNumbers(chain.config);
  }

  /** `ours` are the page's entries that would be stored, and `stored` the live transfers of its blocks. */
  openAll(ours: Entry[], stored: LiveRow[]): void {
    // An entry with no time is unchecked, and makes the commit read the page again.
    const listed = groupByPlacement(ours.filter(({ blockTimeMs }) => blockTimeMs !== null));
    const { purpose } = this.page;
    const rows = groupByPlacement(
      purpose.kind === 'recovery' ? stored.filter(({ txHash }) => txHash === purpose.txHash) : stored,
    );
    for (const key of new Set([...listed.keys(), ...rows.keys()]))
      this.open(listed.get(key) ?? [], rows.get(key) ?? []);

    for (const entries of groupByPlacement(this.page.entries).values()) {
      const opened = this.results.checkOf(entries[0] as Entry);
      if (opened) opened.listed = entries;
    }
  }

  private open(entries: Entry[], rows: LiveRow[]): void {
    const matches = matchRows(entries, rows);
    const found = new Set(matches.values());
    const doubtful = rows.filter((row) => needsCheck(row, found.has(row), this.page, this.chain));
    const unmatched = entries.find((entry) => !matches.has(entry));
    const sample = doubtful[0] ?? unmatched;
    if (!sample) return;

    const opened = this.results.open(sample, rows, doubtful, this.numberOf);
    opened.addListings(entries, ({ readBy }) => readBy);
    // Two reads differ. A quick check would accept each reader's own version, so ask for full checks, which can number
    // the entries of both.
    opened.isContested ||=
      doubtful.some((row) => row.status === 'SEEN' && !found.has(row)) ||
      (unmatched !== undefined && found.size < rows.length);
    if (doubtful.some((row) => row.status === 'CONFIRMED' && !found.has(row))) this.missed.push(opened);
  }
}

function needsCheck(
  row: LiveRow,
  isFound: boolean,
  { purpose, assets, gaps = [] }: FinalPage,
  chain: Chain,
): boolean {
  const { rechecks } = READ_RULES[purpose.kind];
  if (row.status === 'SEEN') return rechecks.includes('seen');
  if (rechecks.includes('unannounced') && !isAnnounced(row)) return true;
  if (isFound)
    return (
      rechecks.includes('weakly-verified') &&
      (row.verifiedBy ?? 0) < votesNeeded(quorumRuleOf(chain.config), true)
    );
  if (!rechecks.includes('missing')) return false;
  const isInGap = coversBlock(
    gaps.filter(({ assetId }) => (assetId ?? row.assetId) === row.assetId),
    row.blockHeight,
  );
  return row.isActive && assets.some(({ id }) => id === row.assetId) && !isInGap;
}
