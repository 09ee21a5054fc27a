import { finishWork, readOutcome } from '../support/outcome';
import type { Recording } from '../support/release';
import { StandIns } from '../support/stand-ins';
import type { Program, Replica } from './program';
import type { Played } from './scenario';

const LISTS = [
  'chains',
  'users',
  'accounts',
  'transfers',
  'deposits',
  'withdrawals',
  'events',
  'sync-runs',
  'watched-transactions',
  'webhooks',
  'addresses',
  'balances',
  'fees',
  'wraps',
  'opening-balances',
  'adjustments',
  'reconciliations',
  'api-keys',
  'audit-log',
];

/** Starts the release on a copy of what it left: first to read it without working, then to let it finish. */
export async function observe(
  bare: Program,
  { metrics, feedCursors, ...played }: Played,
): Promise<Recording> {
  const standIns = await StandIns.start(played.world);
  const program = bare.with(standIns.variables);

  const reader = await program.with({ ASSET_SYNC_ROLE: 'api' }).serve(played.chains);
  const answers = await readAll(reader, await pathsToEverything(reader));
  const empty = LISTS.filter((list) => answers[`${list}?limit=1000`]!.length === 0);
  if (empty.length > 0) throw new Error(`The scenario leaves nothing to list at ${empty.join(', ')}.`);
  const answersToCursors = await readAll(reader, await pathsWithCursors(reader, feedCursors));
  await reader.patch(`webhooks/${played.webhook.id}`, { url: standIns.endpoint.url });
  await reader.child.stop();

  const worker = await program.serve(played.chains);
  await finishWork(worker, standIns, played.webhook);
  const outcome = await readOutcome(worker, standIns);
  // A catch-up that has started since gets another id each time.
  outcome.runs = outcome.runs.filter(({ id }) =>
    answers['sync-runs?limit=1000']!.some((run) => run.id === id),
  );
  await worker.child.stop();
  await standIns.stop();
  return { ...played, answers, answersToCursors, outcome };
}

async function pathsToEverything(api: Replica): Promise<string[]> {
  const below = async (list: string, name: string, filter = '') =>
    (await api.all(list + filter)).map(({ id }) => `${list}/${id}/${name}`);
  const paged = [
    ...LISTS,
    ...(await below('accounts', 'addresses')),
    ...(await below('sync-runs', 'addresses')),
    ...(await below('reconciliations', 'differences', '?status=DIFFERS')),
    ...(await below('webhooks', 'deliveries')),
  ];
  return [...paged.map((path) => `${path}?limit=1000`), 'balance-totals'];
}

async function pathsWithCursors(api: Replica, feedCursors: string[]): Promise<string[]> {
  const feedEnd = (await api.get('events?limit=1000')).nextCursor;
  const paths = [...feedCursors, feedEnd].map((cursor) => `events?limit=3&after=${cursor}`);
  for (const list of [...LISTS, 'deliveries'].filter((each) => each !== 'events')) {
    const { nextCursor } = await api.get(`${list}?limit=1`);
    if (nextCursor) paths.push(`${list}?limit=1&cursor=${nextCursor}`);
  }
  return paths;
}

/** Only the items are kept: a later release may spell the cursors that it issues in another way. */
async function readAll(api: Replica, paths: string[]): Promise<Record<string, any[]>> {
  const answers: Record<string, any[]> = {};
  for (const path of paths) answers[path] = (await api.get(path)).items;
  return answers;
}
