import fc from 'fast-check';
import { Client } from 'pg';
import { onCleanup } from './cleanup';
import { blocksOf, onEventOf } from './manual';

const PAGE = 'docs/deposits.md';

/** The table and the code of the manual. The table is temporary, so any PostgreSQL database will do. */
export async function documentedLedger(url: string) {
  const db = new Client(url);
  await db.connect();
  onCleanup(() => db.end());
  await db.query(blocksOf(PAGE, 'sql')[0]!.replace('TABLE', 'TEMPORARY TABLE'));
  return {
    onEvent: onEventOf(PAGE, { db }),
    /** By account id, chain and asset. */
    async balances(): Promise<Record<string, string>> {
      const { rows } = await db.query(
        `SELECT concat_ws(' ', account_id, chain_id, asset) AS key, sum(raw_amount) FROM credits GROUP BY 1`,
      );
      return Object.fromEntries(rows.map(({ key, sum }) => [key, sum]));
    },
    clear: () => db.query('DELETE FROM credits'),
  };
}

/** Runs of the same events, in each of which every event comes twice and in any order. */
export function shuffledRepeats<Event>(events: Event[], runs: number): Event[][] {
  const twice = [...events, ...events];
  return fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), { seed: 1, numRuns: runs });
}
