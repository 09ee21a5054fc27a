import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PostgresCluster } from '../../../tools/devkit/postgres-cluster';
import { scratchDirectory } from '../../../tools/devkit/service-process';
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
    const result = await playScenario(program.with({ DATABASE_URL: url, ...pastClock() }));
    writeJson(release.path('statements.json'), await loggedWrites(url));
    writeFileSync(release.path('dump.sql'), await dumpDatabase(url));
    return result;
  });
  writeJson(release.path('metrics.json'), metricShapes(played.metrics));

  await withCluster(PostgresCluster.create(), async (url) => {
    await restoreDump(release, url);
    writeJson(release.path('dump.json'), await observe(program.with({ DATABASE_URL: url }), played));
  });
}

async function recordEmbedded(program: Program, release: Release): Promise<void> {
  const [original, copy] = [program.newDirectory(), program.newDirectory()];
  const played = await playScenario(program.with({ ASSET_SYNC_DATA_DIR: original, ...pastClock() }));
  writeFileSync(release.path('directory.tar.br'), packDirectory(original));

  restoreDirectory(release, copy);
  writeJson(
    release.path('directory.json'),
    await observe(program.with({ ASSET_SYNC_DATA_DIR: copy }), played),
  );
}

async function record(checkout: string): Promise<void> {
  const release = new Release(JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')).version);
  // This fails if the folder exists: a recording that is made again could hide what a later release broke.
  mkdirSync(release.path('.'));
  const scratch = scratchDirectory();
  try {
    const program = new Program(checkout, scratch);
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

const [, , checkout] = process.argv;
if (checkout === undefined) throw new Error('Give the path of a built checkout of the release.');
record(resolve(checkout)).catch((error: unknown) => {
  console.error(error);
  // The stand-ins would keep the process alive.
  process.exit(1);
});
