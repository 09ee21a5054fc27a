import type { Recording } from '../support/release';
import { StandIns } from '../support/stand-ins';
import { CHAINS } from './chains';
import { mineHistory, useEvmChain, usePushChain, useStellar } from './finished-work';
import { doHousekeeping } from './housekeeping';
import type { Program } from './program';
import {
  failOnBridge,
  leaveUnconfirmed,
  moveOn,
  stallBridges,
  stallDeliveries,
  stallRescan,
} from './unfinished-work';

const USERS = [
  { username: 'reader', password: 'the password of a reader', role: 'READ' },
  { username: 'operator', password: 'the pässword of an operator', role: 'OPERATOR' },
];

/** Calls that hang and retries that wait must still do so when the replica is killed. */
const PATIENT = {
  ASSET_SYNC_PROVIDER_TIMEOUT: '10m',
  ASSET_SYNC_WEBHOOK_TIMEOUT: '10m',
  ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '10m',
  ASSET_SYNC_WORKER_CLAIM_DURATION: '10m',
  ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '10m',
};

export interface Played extends Pick<Recording, 'chains' | 'world' | 'users' | 'webhook'> {
  /** The last scrape before the kill. */
  metrics: string;
  /** Where the feed began, and where it ended half-way. */
  feedCursors: string[];
}

/** Fills the program's database through the API and the stand-ins, and kills it in the middle of its work. */
export async function playScenario(bare: Program): Promise<Played> {
  const standIns = await StandIns.start();
  const { endpoint } = standIns;
  const program = bare.with({ ...PATIENT, ...standIns.variables });
  await doHousekeeping(program, standIns);

  mineHistory(standIns);
  const api = await program.serve(CHAINS);
  const feedCursors = [(await api.get('events')).nextCursor];
  for (const user of USERS) await api.post('users', user);
  await api.post('accounts', { externalRef: 'no addresses yet' });

  const { id } = await api.post('webhooks', { url: `${endpoint.url}/all` });
  const { secret } = await api.post(`webhooks/${id}/rotate-secret`);
  const gone = await api.post('webhooks', { url: `${endpoint.url}/gone`, eventTypes: ['transfer.reverted'] });
  endpoint.onEvent = (_event, path) => (path === '/gone' ? { status: 410 } : undefined);

  await useEvmChain(api, standIns);
  feedCursors.push((await api.get('events?limit=1000')).nextCursor);
  await useStellar(api, standIns);
  await usePushChain(api, standIns);
  await api.when(`webhooks/${gone.id}`, ({ enabled }) => !enabled);

  await stallDeliveries(api, standIns, id);
  await failOnBridge(api, standIns);
  await stallBridges(api, standIns);
  const unmined = await leaveUnconfirmed(api, standIns);
  await stallRescan(api, standIns);
  const metrics = await api.when('/metrics', (text) => /oldest_seen\w+\{chain="model"/.test(text));
  await api.child.stop('SIGKILL');

  moveOn(standIns, unmined);
  await standIns.stop();
  const webhook = { id, secret, accepted: endpoint.accepted.map(({ event }) => event.id) };
  return { chains: CHAINS, world: standIns.save(), users: USERS, webhook, metrics, feedCursors };
}
