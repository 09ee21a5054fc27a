import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSql } from '../devkit/postgres-cluster';
import { runProgram } from '../devkit/service-process';
import { until } from '../devkit/wait';
import { check, type Lab, LOGIN } from './lab';
import { addressAt } from './provider/busy-chain';
import type { Measure } from './report';
import { Workload } from './workload';

const ROWS = Number(process.env.BENCH_IMPORT_ROWS ?? 1_000_000);
const ROWS_AT_ONCE = 10_000;

/** A new account on each row. Neither references nor addresses are sorted, so both are scattered over their indexes. */
function writeSheet(path: string): void {
  appendFileSync(path, 'externalRef,chainId,address,label\n');
  for (let first = 0; first < ROWS; first += ROWS_AT_ONCE) {
    const lines = Array.from({ length: Math.min(ROWS_AT_ONCE, ROWS - first) }, (_, offset) => {
      const address = addressAt('imported', first + offset);
      return `customer-${address.slice(-16)},bench,${address},Row ${first + offset + 1}\n`;
    });
    appendFileSync(path, lines.join(''));
  }
}

/** Each row must have its own account and its label, whose numbers add up. */
async function checkRows(url: string): Promise<void> {
  const [stored] = await runSql<object>(
    url,
    `SELECT count(*), sum(substr(label, 5)::bigint) FROM addresses JOIN accounts ON accounts.id = account_id
     WHERE external_ref = 'customer-' || right(address, 16)`,
  );
  check('count and sum', Object.values(stored!), [ROWS, (ROWS * (ROWS + 1)) / 2]);
}

export async function importFile(lab: Lab): Promise<Measure[]> {
  const workload = await Workload.start();
  const path = join(lab.directory, 'addresses.csv');
  writeSheet(path);
  const seconds = await lab.withNewService(workload.chains(), async (service, url) => {
    await until(async () => (await service.get('chains/bench')).status === 'UP');
    const startedAt = performance.now();
    const command = runProgram(['import', path, '--url', service.url], lab.directory, {
      ASSET_SYNC_USERNAME: LOGIN.username,
      ASSET_SYNC_PASSWORD: LOGIN.password,
    });
    const exitCode = await command.exited;
    const seconds = (performance.now() - startedAt) / 1000;
    check(`the exit code (${command.output})`, exitCode, 0);
    await checkRows(url);
    return seconds;
  });
  await workload.anvil.stop();
  return [
    {
      name: `\`asset-sync import\` of ${ROWS.toLocaleString('en-US')} rows, each with a new account`,
      unit: ' s',
      ours: seconds,
      must: 100,
      aim: 45,
    },
  ];
}
