import { runSql } from '../devkit/postgres-cluster';
import { check, type RunningService } from './lab';
import { type Customers, register } from './workload';

export type Expected = [count: number, sum: number];

/** Makes a new database like one from before deposits, in which nothing is decided. */
export const WITHOUT_DEPOSITS = 'UPDATE deposit_start SET is_started = false';

export async function checkStored(url: string, rowsSql: string, expected: Expected): Promise<void> {
  const [stored] = await runSql<object>(url, `SELECT count(*), sum(amount) FROM ${rowsSql}`);
  check(`count and sum of ${rowsSql}`, Object.values(stored!), expected);
}

/**
 * Registers addresses with a `fromBlock` in the past, and lets their catch-up run, as a user does. `seconds` are from
 * the last registration's answer to the run's end, and `secondsInAll` from the first registration.
 */
export async function timeCatchUp(
  service: RunningService,
  databaseUrl: string,
  customers: Customers & { fromBlock: number },
  expected: Expected,
) {
  const { chainId = 'bench' } = customers;
  const { startedAt, answeredAt, runId } = await register(service, customers);
  const finishedAt = Date.parse((await service.endOfRun(runId!)).finishedAt);
  const megabytes = service.peakMegabytes();

  check('unread blocks', (await service.get(`chains/${chainId}`)).unread.length, 0);
  const isDeciding = (await runSql(databaseUrl, 'SELECT FROM deposit_start WHERE is_started')).length > 0;
  for (const type of ['transfer.confirmed', ...(isDeciding ? ['deposit.credited'] : [])]) {
    const announced = `transfers JOIN events ON transfer_id = transfers.id AND type = '${type}'
      WHERE asset_id IN (SELECT id FROM assets WHERE chain_id = '${chainId}')`;
    await checkStored(databaseUrl, announced, expected);
  }
  return {
    seconds: (finishedAt - answeredAt) / 1000,
    secondsInAll: (finishedAt - startedAt) / 1000,
    megabytes,
  };
}
