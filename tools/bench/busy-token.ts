import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { BusyProvider } from './busy-provider';
import { timeCatchUp, WITHOUT_DEPOSITS } from './catch-up';
import { registerCrowd } from './crowd';
import { envio } from './envio';
import { type Lab, ROUNDS, type RunningService, sideBySide } from './lab';
import { addressAt, BusyChain, CUSTOMERS, LOGS_IN_A_BLOCK } from './provider/busy-chain';
import type { Measure } from './report';

const BLOCKS = 5000;
const CROWD = 10_000_000;

const dormantAt = (index: number) => addressAt('dormant', index);

async function catchUp(service: RunningService, url: string, provider: BusyProvider, chainId = 'bench') {
  await provider.tally();
  const customers = { count: CUSTOMERS, chainId, fromBlock: 1 };
  const { seconds, ...figures } = await timeCatchUp(
    service,
    url,
    customers,
    BusyChain.expected(provider.blocks),
  );
  const { calls } = await provider.tally();
  return { perSecond: (LOGS_IN_A_BLOCK * provider.blocks) / seconds, calls, ...figures };
}

/** `setUpSql` changes the new database first. */
function fromCold(lab: Lab, provider: BusyProvider, setUpSql?: string) {
  return lab.withNewService({ bench: provider.chain }, async (service, url) => {
    if (setUpSql) await runSql(url, setUpSql);
    return catchUp(service, url, provider);
  });
}

function contenders(lab: Lab, provider: BusyProvider) {
  return { ours: () => fromCold(lab, provider), envio: () => envio(lab, provider) };
}

function rates(ours: { perSecond: number }, other: { perSecond: number }) {
  return { unit: '/s', ours: ours.perSecond, against: other.perSecond };
}

export async function busy(lab: Lab): Promise<Measure[]> {
  const { ours, envio, undecided } = await BusyProvider.with({ blocks: BLOCKS }, (provider) =>
    sideBySide({
      ...contenders(lab, provider),
      undecided: () => fromCold(lab, provider, WITHOUT_DEPOSITS),
    }),
  );
  const chart = { 'asset-sync': ours.perSecond, Envio: envio.perSecond };
  return [
    { name: 'Busy token: logs a second, against Envio', ...rates(ours, envio), must: 2.38, aim: 3, chart },
    { name: 'Busy token: logs a second, against making no deposits', ...rates(ours, undecided), aim: 0.95 },
    {
      name: 'Busy token: time with the registration',
      unit: ' s',
      ours: ours.secondsInAll,
      against: envio.secondsInAll,
    },
    { name: `Busy token: calls (Envio makes ${envio.calls})`, unit: '', ours: ours.calls },
    { name: 'Busy token: peak memory', unit: ' MB', ours: ours.megabytes, must: 400, aim: 300 },
  ];
}

export async function untimed(lab: Lab): Promise<Measure[]> {
  const { ours, envio } = await BusyProvider.with({ blocks: BLOCKS, timestampsInLogs: false }, (provider) =>
    sideBySide(contenders(lab, provider)),
  );
  return [
    { name: 'The same where logs carry no `blockTimestamp`', ...rates(ours, envio), must: 1.5, aim: 2 },
  ];
}

/** Each round has a chain of its own, which PostgreSQL's statistics lack. */
export function beside(lab: Lab): Promise<Measure[]> {
  return BusyProvider.with({ blocks: BLOCKS }, (provider) => {
    const newIds = Array.from({ length: ROUNDS }, (_, round) => `new-${round}`);
    const chains = Object.fromEntries(['bench', ...newIds].map((id) => [id, provider.chain]));
    return lab.withNewService(chains, async (service, url) => {
      await registerCrowd(service, { count: 1_000_000, addressOf: dormantAt });
      const analysed = `SELECT FROM pg_stat_user_tables WHERE relname = 'addresses'
        AND last_autoanalyze IS NOT NULL AND n_mod_since_analyze <= n_live_tup / 10`;
      await until(async () => (await runSql(url, analysed)).length > 0, 300_000);
      const { ours, peer } = await sideBySide({
        ours: () => catchUp(service, url, provider, newIds.shift()),
        peer: () => envio(lab, provider),
      });
      const name = 'Busy token on a new chain beside 1,000,000 analysed addresses, against Envio';
      return [{ name, ...rates(ours, peer), must: 2.3, aim: 3 }];
    });
  });
}

/** The crowd takes many minutes to register, so its catch-up is timed once. */
export function crowded(lab: Lab): Promise<Measure[]> {
  return BusyProvider.with({ blocks: BLOCKS }, async (provider) => {
    const many = await lab.withNewService({ bench: provider.chain }, async (service, url) => {
      await registerCrowd(service, { count: CROWD - CUSTOMERS, addressOf: dormantAt });
      return catchUp(service, url, provider);
    });
    const { few } = await sideBySide({ few: () => fromCold(lab, provider) });
    return [
      {
        name: 'Busy token with 10,000,000 addresses, against 100,000',
        ...rates(many, few),
        must: 0.7,
        aim: 0.95,
      },
      { name: 'Its peak memory', unit: ' MB', ours: many.megabytes, must: 600 },
    ];
  });
}

export async function long(lab: Lab): Promise<Measure[]> {
  const { once, tenTimes } = await BusyProvider.with({ blocks: BLOCKS }, (short) =>
    BusyProvider.with({ blocks: 10 * BLOCKS }, (long) =>
      sideBySide({ once: () => fromCold(lab, short), tenTimes: () => fromCold(lab, long) }),
    ),
  );
  return [
    {
      name: 'Busy token over ten times the blocks, against once',
      ...rates(tenTimes, once),
      must: 0.8,
      aim: 1,
    },
    { name: 'Its peak memory', unit: ' MB', ours: tenTimes.megabytes, must: 400, aim: 300 },
  ];
}
