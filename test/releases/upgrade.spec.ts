import { cleanUpAfterSuite, started } from '../support/cleanup';
import {
  createPostgresDatabase,
  describeOnPostgres,
  hasPostgres,
  type TestDatabase,
  testDirectory,
} from '../support/database';
import { verifies } from '../support/receiver';
import { Service } from '../support/service';
import { finishWork, KEEP_EVERYTHING, readOutcome } from './support/outcome';
import { type Recording, Release } from './support/release';
import { restoreDirectory, restoreDump, restoreDumpEmbedded } from './support/restore';
import { StandIns } from './support/stand-ins';

describe.each(Release.all())('upgrading from $version', (release) => {
  describeOnPostgres('with its dump on PostgreSQL', () => {
    testUpgrade(release.read('dump.json'), async () => {
      const database = await createPostgresDatabase();
      await restoreDump(release, database.DATABASE_URL);
      return database;
    });
  });

  // This is the slowest of the three, and the two others have the same kinds of rows. So it runs for the first release,
  // whose data goes through every migration, and for all where there is no PostgreSQL to load a dump into.
  if (release.version === '0.1.0' || !hasPostgres)
    describe('with its dump on the embedded database', () => {
      testUpgrade(release.read('dump.json'), async () => {
        const directory = testDirectory();
        await restoreDumpEmbedded(release, directory);
        return { ASSET_SYNC_DATA_DIR: directory };
      });
    });

  describe('with the embedded database that it wrote', () => {
    testUpgrade(release.read('directory.json'), () => {
      const directory = testDirectory();
      restoreDirectory(release, directory);
      return { ASSET_SYNC_DATA_DIR: directory };
    });
  });
});

function testUpgrade(recording: Recording, restore: () => TestDatabase | Promise<TestDatabase>): void {
  const { answers, outcome, webhook, credentials } = recording;
  let standIns: StandIns;
  let service: Service;
  let upgradeStartedAt: string;

  cleanUpAfterSuite();
  beforeAll(async () => {
    standIns = await started(StandIns.start(recording.world));
    // No worker yet, so that the data stands still while it is compared.
    // A faster tick would keep the embedded database's one connection busy.
    const env = {
      ...KEEP_EVERYTHING,
      ...standIns.variables,
      ...recording.variables,
      ASSET_SYNC_ROLE: 'api',
      ASSET_SYNC_WORKER_TICK: '250ms',
    };
    const database = await restore();
    upgradeStartedAt = new Date().toISOString();
    service = await Service.start({ chains: recording.chains, env, database });
  });

  /** The upgrade adds this to the audit log, so the release cannot have recorded it. */
  const isUpgradeEntry = ({ action, at }: { action?: string; at?: string }): boolean =>
    action === 'schema.migrate_up' && String(at) >= upgradeStartedAt;

  async function itemsAt(paths: string[]): Promise<Record<string, object[]>> {
    const items: Record<string, object[]> = {};
    for (const path of paths)
      items[path] = (await service.get(path)).items.filter((item: object) => !isUpgradeEntry(item));
    return items;
  }

  it('gives every recorded answer again', async () => {
    expect(await itemsAt(Object.keys(answers))).toMatchObject(answers);
  });

  it('goes on from the cursors that the release issued', async () => {
    expect(await itemsAt(Object.keys(recording.answersToCursors))).toMatchObject(recording.answersToCursors);
  });

  it('lets users in with their old passwords', async () => {
    for (const { role, ...login } of recording.users) {
      expect(await service.as(login).get('me')).toMatchObject({ username: login.username, role });
    }
  });

  if (credentials) {
    it('takes the old API key, within its scopes', async () => {
      const statusAt = async (path: string) =>
        (await service.as(credentials.apiKey).request('GET', path)).status;
      expect([await statusAt('transfers'), await statusAt('accounts')]).toEqual([200, 403]);
    });

    it('knows the old session', async () => {
      // No setting makes a session last for the years since it was recorded.
      await service.sql(`UPDATE sessions SET expires_at = now() + interval '1 hour'`);
      const me = await service.as(null).request('GET', 'me', undefined, { cookie: credentials.cookie });
      expect(me).toMatchObject({ status: 200, body: { username: recording.users[0]!.username } });
    });
  }

  describe('once a worker has started', () => {
    beforeAll(async () => {
      // The recorded URL has the port that the receiver had then, so it is changed before anything is sent.
      await service.patch(`webhooks/${webhook.id}`, { url: standIns.endpoint.url });
      service = await service.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
      await finishWork(service, standIns, webhook);
    });

    /** Each event that the receiver has not had is sent once, but for those whose delivery had died. */
    async function expectEachEventOnce(): Promise<void> {
      const events = await service.events();
      const news = events
        .filter(({ type }) => type !== 'chain.gap')
        // A deposit that is mined again has its events again, for another transfer.
        .map(({ type, data }) => `${type} ${type.startsWith('deposit.') ? data.transferId : data.id}`);
      expect(news).toEqual([...new Set(news)]);

      const deliveries: any[] = answers[`webhooks/${webhook.id}/deliveries?limit=1000`];
      const dead = deliveries.filter(({ status }) => status === 'DEAD').map(({ eventId }) => eventId);
      const sent = standIns.endpoint.accepted.map(({ event }) => event.id);
      expect([...webhook.accepted, ...dead, ...sent].sort()).toEqual(events.map(({ id }) => id).sort());
    }

    it('ends every run, transfer, watch and balance as the release itself did, and asks bridges from their cursors', async () => {
      const { runs, ...rest } = await readOutcome(service, standIns);
      const { runs: recordedRuns, ...recordedRest } = outcome;
      expect(rest).toMatchObject(recordedRest);
      // A later release may start runs of its own.
      expect(runs.filter(({ id }) => recordedRuns.some((run) => run.id === id))).toMatchObject(recordedRuns);
    });

    it('announces nothing twice, and delivers what was pending', expectEachEventOnce);

    it('signs with the old secret', () => {
      const verdicts = standIns.endpoint.accepted.map((request) =>
        verifies({ ...request, at: 0 }, webhook.secret),
      );
      expect(new Set(verdicts)).toEqual(new Set([true]));
    });

    it('stores and announces nothing more when everything is read again', async () => {
      const runs = await Promise.all([
        ...['model', 'bitcoin', 'tron', 'solana']
          .filter((id) => id in recording.chains)
          .map((id) => service.run(`chains/${id}/rescans`, { fromBlock: 1 })),
        service.run('chains/stellar/rescans', { fromBlock: standIns.stellar.oldestLedger }),
        ...answers['accounts?limit=1000'].map(({ id }: any) => service.run(`accounts/${id}/sync`)),
      ]);
      for (const run of runs)
        expect(run).toMatchObject({ status: 'SUCCEEDED', eventsChanged: 0, lastError: null });
      await finishWork(service, standIns, webhook);

      const { transfers, announcements, books = {} } = outcome;
      expect(await readOutcome(service, standIns)).toMatchObject({ transfers, announcements, books });
      await expectEachEventOnce();
    });
  });
}
