import { rmSync } from 'node:fs';
import { runSql } from '../../tools/devkit/postgres-cluster';
import { shared } from './global-setup';

export default async function tearDown(): Promise<void> {
  const { TEST_DATABASE_URL, TEST_TEMPLATE, TEST_SCRATCH } = process.env;
  if (shared.cluster) await shared.cluster.destroy();
  else if (TEST_DATABASE_URL) await dropAll(TEST_DATABASE_URL, TEST_TEMPLATE!);
  rmSync(TEST_SCRATCH!, { recursive: true, force: true, maxRetries: 5 });
}

/** Drops the template, and the copies of it that the workers have kept. */
async function dropAll(url: string, template: string): Promise<void> {
  const ours = await runSql<any>(url, 'SELECT datname FROM pg_database WHERE datname ~ $1', [
    `^${template}(_|$)`,
  ]);
  for (const { datname } of ours) await runSql(url, `DROP DATABASE ${datname} WITH (FORCE)`);
}
