import type { Recording } from '../support/release';
import { StandIns } from '../support/stand-ins';
import { CHAINS } from './chains';
import {
  correctMistakes,
  keepBooks,
  mineHistory,
  reviewDeposits,
  useEvmChain,
  usePushChain,
  useStellar,
} from './finished-work';
import { doHousekeeping } from './housekeeping';
import { leaveBatches } from './leave-batches';
import {
  mintOnSolana,
  moveOtherFamiliesOn,
  useBitcoin,
  useSolana,
  useTron,
  withdrawToCustomer,
} from './other-families';
import { NO_DATABASE_TIMEOUTS, patched } from './patches';
import type { Program, Replica } from './program';
import {
  failOnBridge,
  failOneAddress,
  holdLargeDeposit,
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

export interface Played extends Pick<Recording, 'chains' | 'world' | 'users' | 'credentials' | 'webhook'> {
  /** The last scrape before the kill. */
  metrics: string;
  /** Where the feed began, and where it ended half-way. */
  feedCursors: string[];
}

/** Fills the program's database through the API and the stand-ins, and kills it in the middle of its work. */
export async function playScenario(bare: Program): Promise<Played> {
  const standIns = await StandIns.start();
  const { endpoint } = standIns;
  const program = bare.with({
    ...PATIENT,
    ...patched(NO_DATABASE_TIMEOUTS),
    ...standIns.variables,
    POLL_INTERVAL: '100ms',
  });
  await doHousekeeping(program, standIns);

  mineHistory(standIns);
  const solanaParties = await mintOnSolana(standIns);
  const api = await program.serve(CHAINS);
  const feedCursors = [(await api.get('events')).nextCursor];
  for (const user of USERS) await api.post('users', user);
  const credentials = await makeCredentials(api);
  await api.post('accounts', { externalRef: 'no addresses yet' });

  const { id } = await api.post('webhooks', { url: `${endpoint.url}/all` });
  const { secret } = await api.post(`webhooks/${id}/rotate-secret`);
  const gone = await api.post('webhooks', { url: `${endpoint.url}/gone`, eventTypes: ['transfer.reverted'] });
  endpoint.onEvent = (_event, path) => (path === '/gone' ? { status: 410 } : undefined);

  await useEvmChain(api, standIns);
  feedCursors.push((await api.get('events?limit=1000')).nextCursor);
  await keepBooks(api, standIns);
  await correctMistakes(api);
  await useStellar(api, standIns);
  await withdrawToCustomer(api, standIns);
  await useBitcoin(api, standIns);
  await useTron(api, standIns);
  await useSolana(api, standIns, solanaParties);
  await usePushChain(api, standIns);
  await reviewDeposits(api);
  await api.when(`webhooks/${gone.id}`, ({ enabled }) => !enabled);

  await stallDeliveries(api, standIns, id);
  await failOnBridge(api, standIns);
  await stallBridges(api, standIns);
  await failOneAddress(api, standIns);
  await holdLargeDeposit(api, standIns);
  const unmined = await leaveUnconfirmed(api, standIns);
  await stallRescan(api, standIns);
  const metrics = await api.when('/metrics', (text) => /held_transfers\{chain="model".* 1$/m.test(text));
  await api.child.stop('SIGKILL');
  await leaveBatches(program, id);

  moveOn(standIns, unmined);
  moveOtherFamiliesOn(standIns);
  await standIns.stop();
  const webhook = { id, secret, accepted: endpoint.accepted.map(({ event }) => event.id) };
  return { chains: CHAINS, world: standIns.save(), users: USERS, credentials, webhook, metrics, feedCursors };
}

async function makeCredentials(api: Replica): Promise<Recording['credentials']> {
  const { key } = await api.post('api-keys', {
    name: 'ledger',
    scopes: ['transfers:read'],
    expiresAt: '2999-01-01',
  });
  await api.as(key).get('transfers');
  const { username, password } = USERS[0]!;
  const { headers } = await api.as(null).request('POST', 'session', { username, password });
  return { apiKey: key, cookie: headers.getSetCookie()[0]!.split(';')[0]! };
}
