// A list is sorted by time, and no index gives the newest rows of a range of blocks: a block's time may lie before its parent's.
import { allRowsSql, firstRowsSql, forEachSql, Parameters, type Sql } from '../../../platform/database';
import { ASSETS_VIEW } from '../../chains';
import type { TransferFilter } from '../transfer';
import { boundLimits, byHeightSql } from './in-blocks';
import { ofAssetSql, ofHeightSql } from './list-conditions';

const FIRST_TRY_ROWS = 1000;

/** Where a page's rows come from. */
export interface PageSource {
  parameters: Parameters;
  /** SQL for a few rows, among which are all that match. Without it, the rows are read by time. */
  few?: string;
  /** SQL for the first rows of a SELECT by time that lie in the filter's blocks. */
  firstSql: (newest: string, count: string) => string;
}

/**
 * Reads a page in the cheaper of two ways: by sorting all rows in the filter's blocks, or by passing over the newer rows
 * of other blocks. Each is tried on more and more rows, until one suffices.
 */
export async function pageInBlocks<Row extends { blockHeight: number }>(
  sql: Sql,
  table: string,
  filter: TransferFilter,
  read: (source: PageSource) => Promise<Row[]>,
): Promise<Row[]> {
  const { fromBlock = 0, toBlock = Infinity } = filter;
  if (fromBlock === 0 && toBlock === Infinity) return read(sourceOf());
  for (let maxRows = FIRST_TRY_ROWS; ; maxRows *= 10) {
    const { bind, values } = new Parameters();
    const beyond = `SELECT FROM ${inFilterBlocksSql(table, filter, bind)} rows OFFSET ${maxRows} LIMIT 1`;
    if ((await sql.query(beyond, values)).length === 0)
      return read(sourceOf((bind) => inFilterBlocksSql(table, filter, bind)));

    const parameters = new Parameters();
    // Past the limit every row is let through. That ends the search, and shows on the page if it has spoilt it.
    const firstSql = (newest: string, count: string): string =>
      `SELECT * FROM (SELECT *, row_number() OVER () AS place FROM (${allRowsSql(newest)}) newest) numbered
       WHERE ${ofHeightSql(filter, parameters.bind)} OR place > ${maxRows} LIMIT ${count}`;
    const page = await read({ parameters, firstSql });
    if (page.every(({ blockHeight }) => blockHeight >= fromBlock && blockHeight <= toBlock)) return page;
  }
}

export function sourceOf(fewSql?: (bind: Parameters['bind']) => string): PageSource {
  const parameters = new Parameters();
  return { parameters, few: fewSql?.(parameters.bind), firstSql: firstRowsSql };
}

function inFilterBlocksSql(table: string, filter: TransferFilter, bind: Parameters['bind']): string {
  const ofAsset = byHeightSql(table, { assetId: 'asset.id', ...boundLimits(filter, bind) });
  return `(${forEachSql(`(SELECT id FROM ${ASSETS_VIEW} asset WHERE ${ofAssetSql(filter, bind)}) asset`, allRowsSql(ofAsset))})`;
}
