import type { Report } from '../../domain';
import type { Call } from '../call';

/** Where in an address's reports to go on from. All null at the beginning. */
export interface ReportPosition {
  cursor: string | null;
  blockHeight: number | null;
  eventIndex: number | null;
}

export interface ReportPage {
  reports: Report[];
  hasMore: boolean;
  nextCursor: string | null;
  latestBlockHeight: number | null;
}

export interface ReportReader {
  fetchPage(address: string, asset: string, position: ReportPosition, call: Call): Promise<ReportPage>;
}
