import { rmSync } from 'node:fs';
import { runSql } from '../../tools/devkit/postgres-cluster';
import { shared } from './global-setup';

export default async function tearDown(): Promise<void> {
  const { TEST_DATABASE_URL, TEST_TEMPLATE, TEST_SCRATCH } = process.env;
  if (shared.cluster) await shared.cluster.destroy();
  else if (TEST_DATABASE_URL) await runSql(TEST_DATABASE_URL, `DROP DATABASE ${TEST_TEMPLATE}`);
  rmSync(TEST_SCRATCH!, { recursive: true, force: true });
}
