import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { PostgresCluster, runSql } from '../../../tools/devkit/postgres-cluster';
import { scratchDirectory } from '../../../tools/devkit/service-process';
import { read, ROOT } from '../../support/repository-files';
import { metricShapes } from '../support/metric-shapes';
import { INTERFACE_FILES, Release } from '../support/release';
import { restoreDirectory, restoreDump } from '../support/restore';
import { dumpDatabase } from './dump-database';
import { observe } from './observe';
import { packDirectory } from './pack-directory';
import { clusterInThePast, pastClock } from './past-clock';
import { Program } from './program';
import { recordSettings } from './record-settings';
import { playScenario } from './scenario';
import { requireRows, requireRowsEmbedded } from './tables';

/** One of the two databases has its webhooks encrypted, so that both forms are recorded. */
const ENCRYPTED = { ASSET_SYNC_ENCRYPTION_KEYS: Buffer.alloc(32, 'recorded').toString('base64') };

async function withCluster<T>(
  starting: Promise<PostgresCluster>,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const cluster = await starting;
  try {
    return await work(cluster.url);
  } finally {
    await cluster.destroy();
  }
}

async function recordOnPostgres(program: Program, release: Release): Promise<void> {
  const played = await withCluster(clusterInThePast(), async (url) => {
    const result = await playScenario(program.with({ DATABASE_URL: url, ...ENCRYPTED, ...pastClock() }));
    await requireRows((text) => runSql(url, text));
    release.pack('dump.sql', dumpDatabase(url));
    return result;
  });
  release.write('metrics.json', metricShapes(played.metrics));

  await withCluster(PostgresCluster.create(), async (url) => {
    await restoreDump(release, url);
    const recording = await observe(program.with({ DATABASE_URL: url, ...ENCRYPTED }), played);
    release.write('dump.json', { variables: ENCRYPTED, ...recording });
  });
}

async function recordEmbedded(program: Program, release: Release): Promise<void> {
  const [original, copy] = [program.newDirectory(), program.newDirectory()];
  const played = await playScenario(program.with({ ASSET_SYNC_DATA_DIR: original, ...pastClock() }));
  release.pack('directory.tar', packDirectory(original));
  await requireRowsEmbedded(original);

  restoreDirectory(release, copy);
  release.write('directory.json', await observe(program.with({ ASSET_SYNC_DATA_DIR: copy }), played));
}

async function record(): Promise<void> {
  const release = new Release(JSON.parse(read('package.json')).version);
  // This fails if the folder exists: a recording that is made again could hide what a later release broke.
  mkdirSync(release.folder);
  const scratch = scratchDirectory();
  try {
    // An older build would be recorded under this version's name.
    execFileSync('npm', ['run', '--silent', 'build:service'], { cwd: ROOT, stdio: 'inherit' });
    const program = new Program(scratch);
    const { settings, openApi } = await recordSettings(program);
    release.write('settings.json', settings);
    release.write('openapi.json', openApi);
    await recordOnPostgres(program, release);
    await recordEmbedded(program, release);
    for (const earlier of Release.all().slice(0, -1))
      for (const name of INTERFACE_FILES) rmSync(earlier.path(name), { force: true });
    console.log(`Recorded ${release.folder}`);
  } catch (error) {
    rmSync(release.folder, { recursive: true });
    throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

record().catch((error: unknown) => {
  console.error(Program.newest?.output.slice(-5000) ?? '');
  console.error(error);
  // The stand-ins would keep the process alive.
  process.exit(1);
});
