// A list is sorted by time, and no index gives the newest rows of a range of blocks: a block's time may lie before its parent's.
import { allRowsSql, firstRowsSql, forEachSql, Parameters, type Sql } from '../../../platform/database';
import { ASSETS_VIEW } from '../../chains';
import type { TransferFilter } from '../transfer';
import { byHeightSql, placeholdersOf } from './in-blocks';
import { ofHeightSql } from './list-conditions';

const FIRST_TRY_ROWS = 1000;

type Bind = Parameters['bind'];

/** Where a page's rows come from. */
export interface PageSource {
  parameters: Parameters;
  /** SQL for rows to sort, among which are all that match. Without it, the rows are read by time. */
  candidates?: string;
  /** SQL for the first rows in the filter's blocks. `newest` reads by time, and must select `block_height`. */
  firstByTimeSql: (newest: string, count: string) => string;
}

/**
 * Reads a page in the cheaper of two ways: by sorting all rows in the filter's blocks, or by passing over the newer rows
 * of other blocks. Each is tried on more and more rows, until one suffices. `isListedSql` is a condition on assets.
 */
export async function pageInBlocks<Row extends { blockHeight: number }>(
  sql: Sql,
  { table, isListedSql }: { table: string; isListedSql: (bind: Bind) => string },
  filter: TransferFilter,
  read: (source: PageSource) => Promise<Row[]>,
): Promise<Row[]> {
  const { fromBlock = 0, toBlock = Infinity } = filter;
  if (fromBlock === 0 && toBlock === Infinity) return read(pageSource());

  const inRangeSql = (bind: Bind): string => {
    const ofAsset = byHeightSql(table, { assetId: 'asset.id', ...placeholdersOf(filter, bind) });
    return `(${forEachSql(`(SELECT id FROM ${ASSETS_VIEW} asset WHERE ${isListedSql(bind)}) asset`, allRowsSql(ofAsset))})`;
  };
  for (let maxRows = FIRST_TRY_ROWS; ; maxRows *= 10) {
    const { bind, values } = new Parameters();
    const surplus = await sql.query(`SELECT FROM ${inRangeSql(bind)} rows OFFSET ${maxRows} LIMIT 1`, values);
    if (surplus.length === 0) return read(pageSource(inRangeSql));

    const parameters = new Parameters();
    // After `maxRows`, rows of any block pass, so the scan stops. If one of those reaches the page, the page is incomplete.
    const firstByTimeSql = (newest: string, count: string): string =>
      `SELECT * FROM (SELECT *, row_number() OVER () AS place FROM (${allRowsSql(newest)}) newest) numbered
       WHERE ${ofHeightSql(filter, parameters.bind)} OR place > ${maxRows} LIMIT ${count}`;
    const page = await read({ parameters, firstByTimeSql });
    if (page.every(({ blockHeight }) => blockHeight >= fromBlock && blockHeight <= toBlock)) return page;
  }
}

export function pageSource(candidatesSql?: (bind: Bind) => string): PageSource {
  const parameters = new Parameters();
  return { parameters, candidates: candidatesSql?.(parameters.bind), firstByTimeSql: firstRowsSql };
}
