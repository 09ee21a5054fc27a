import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { PostgresCluster, runSql } from '../../../tools/devkit/postgres-cluster';
import { scratchDirectory } from '../../../tools/devkit/service-process';
import { read, ROOT } from '../../support/repository-files';
import { metricShapes } from '../support/metric-shapes';
import { Release } from '../support/release';
import { restoreDirectory, restoreDump } from '../support/restore';
import { observe } from './observe';
import { packDirectory } from './pack-directory';
import { clusterInThePast, pastClock } from './past-clock';
import { dumpDatabase, LOG_STATEMENTS, loggedWrites } from './postgres-files';
import { Program } from './program';
import { recordSettings } from './record-settings';
import { playScenario } from './scenario';
import { requireRows, requireRowsEmbedded } from './tables';

/** One of the two databases has its webhooks encrypted, so that both forms are recorded. */
const ENCRYPTED = { ASSET_SYNC_ENCRYPTION_KEYS: Buffer.alloc(32, 'recorded').toString('base64') };

function writeJson(path: string, value: unknown): void {
  writeFileSync(path, `${JSON.stringify(value, null, 1)}\n`);
}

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
  const played = await withCluster(clusterInThePast(...LOG_STATEMENTS), async (url) => {
    const result = await playScenario(program.with({ DATABASE_URL: url, ...ENCRYPTED, ...pastClock() }));
    await requireRows((text) => runSql(url, text));
    writeJson(release.path('statements.json'), await loggedWrites(url));
    writeFileSync(release.path('dump.sql'), dumpDatabase(url));
    return result;
  });
  writeJson(release.path('metrics.json'), metricShapes(played.metrics));

  await withCluster(PostgresCluster.create(), async (url) => {
    await restoreDump(release, url);
    const recording = await observe(program.with({ DATABASE_URL: url, ...ENCRYPTED }), played);
    writeJson(release.path('dump.json'), { variables: ENCRYPTED, ...recording });
  });
}

async function recordEmbedded(program: Program, release: Release): Promise<void> {
  const [original, copy] = [program.newDirectory(), program.newDirectory()];
  const played = await playScenario(program.with({ ASSET_SYNC_DATA_DIR: original, ...pastClock() }));
  writeFileSync(release.path('directory.tar.br'), packDirectory(original));
  await requireRowsEmbedded(original);

  restoreDirectory(release, copy);
  writeJson(
    release.path('directory.json'),
    await observe(program.with({ ASSET_SYNC_DATA_DIR: copy }), played),
  );
}

async function record(): Promise<void> {
  const release = new Release(JSON.parse(read('package.json')).version);
  // This fails if the folder exists: a recording that is made again could hide what a later release broke.
  mkdirSync(release.path('.'));
  const scratch = scratchDirectory();
  try {
    // An older build would be recorded under this version's name.
    execFileSync('npm', ['run', '--silent', 'build:service'], { cwd: ROOT, stdio: 'inherit' });
    const program = new Program(scratch);
    const { settings, openApi } = await recordSettings(program);
    writeJson(release.path('settings.json'), settings);
    writeJson(release.path('openapi.json'), openApi);
    await recordOnPostgres(program, release);
    await recordEmbedded(program, release);
    console.log(`Recorded ${release.path('.')}`);
  } catch (error) {
    rmSync(release.path('.'), { recursive: true });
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
