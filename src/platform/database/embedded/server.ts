import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, openSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { tryLock } from 'fs-native-extensions';
import type { StartReport } from './messages';

/** Long enough for the database of a parent that was just killed to close. */
const LOCK_PATIENCE_MS = 3000;

/** Two PGlites on one directory lose rows. The kernel frees this lock however its process ends. */
async function lock(dataDir: string): Promise<void> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const file = openSync(join(dataDir, 'lock'), 'a');
  const deadline = Date.now() + LOCK_PATIENCE_MS;
  while (!tryLock(file)) {
    if (Date.now() > deadline) {
      throw new Error('another asset-sync process is using it. Stop that one, or set ASSET_SYNC_DATA_DIR.');
    }
    await sleep(50);
  }
}

async function open(dataDir: string): Promise<PGlite> {
  const cluster = join(dataDir, 'postgres');
  if (!existsSync(cluster)) {
    // The cluster is made under another name first, so that a crash now leaves no half-made cluster for the next start to open.
    const draft = `${cluster}.new`;
    rmSync(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    renameSync(draft, cluster);
  }
  return PGlite.create(cluster);
}

function report(message: StartReport): void {
  if (process.connected) process.send?.(message);
}

async function serve(dataDir: string, parentLeft: Promise<unknown>): Promise<void> {
  await lock(dataDir);
  const db = await open(dataDir);
  // The socket takes no password, so it lives in a directory of mode 0700, and there is no TCP port.
  const socketDirectory = mkdtempSync(join(tmpdir(), 'asset-sync-'));
  try {
    // The pool has one connection, but may open the next before the server has seen the last one close.
    const server = new PGLiteSocketServer({
      db,
      path: join(socketDirectory, '.s.PGSQL.5432'),
      maxConnections: 2,
    });
    await server.start();
    report({ socketDirectory });
    await parentLeft;
    await server.stop();
    await db.close();
  } finally {
    rmSync(socketDirectory, { recursive: true, force: true });
  }
}

async function main(dataDir: string): Promise<void> {
  // Ctrl-C reaches the whole process group, and the parent needs its database while it drains.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
  const parentLeft = process.connected ? once(process, 'disconnect') : Promise.resolve();
  try {
    await serve(dataDir, parentLeft);
  } catch (error) {
    report({ failure: `Cannot open the embedded database in ${dataDir}: ${(error as Error).message}` });
    await parentLeft;
  }
  process.exit();
}

void main(String(process.argv[2]));
