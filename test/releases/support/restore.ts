import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Client } from 'pg';
import { Child } from '../../../tools/devkit/child';
import type { Release } from './release';

/** Loads the dump into an empty database, on a plain connection as `psql` would. */
export async function restoreDump(release: Release, url: string): Promise<void> {
  const client = new Client(url);
  await client.connect();
  try {
    await client.query(release.unpack('dump.sql').toString());
  } finally {
    await client.end();
  }
}

/** Makes an embedded database from the dump. Jest cannot load PGlite, so a script does it. */
export async function restoreDumpEmbedded(release: Release, dataDir: string): Promise<void> {
  const script = join(__dirname, 'load-dump.mjs');
  const child = new Child(process.execPath, [script, release.path('dump.sql'), join(dataDir, 'postgres')]);
  if ((await child.exited) !== 0) throw new Error(child.output);
}

/** Unpacks the embedded database that the release itself wrote. */
export function restoreDirectory(release: Release, dataDir: string): void {
  execFileSync('tar', ['-xmf', '-', '-C', dataDir], { input: release.unpack('directory.tar') });
}
