import { until } from '../../../tools/devkit/wait';
import type { ModelTransaction } from '../../support/model-chain';
import { push, pushedEvent } from '../../support/push-chain';
import { RpcError } from '../../support/rpc-server';
import type { StandIns } from '../support/stand-ins';
import { caughtUp, LATE_WALLET, STELLAR_WALLET, WALLET } from './finished-work';
import type { Replica } from './program';

/** A dead delivery, one that waits for its retry, and one in flight, behind which all later events wait. */
export async function stallDeliveries(
  api: Replica,
  { endpoint }: StandIns,
  webhookId: string,
): Promise<void> {
  const deliveries = `webhooks/${webhookId}/deliveries`;
  const newest = (await api.all('events')).at(-1);
  await until(() => endpoint.accepted.some(({ event }) => event.id === newest.id));
  await api.when(`${deliveries}?status=PENDING`, ({ items }) => items.length === 0);

  // A payment to oneself makes no deposit, and so has one event.
  const sendEvent = (txHash: string) => push(api, 'wallet', { txHash, direction: 'SELF' });
  endpoint.onEvent = () => ({ status: 500 });
  for (const txHash of ['dead', 'retried']) await sendEvent(txHash);
  const { items } = await api.when(
    `${deliveries}?status=PENDING`,
    (page) => page.items.filter(({ attempts }: any) => attempts.length > 0).length === 2,
  );
  await api.post(`deliveries/${items[1].id}/retry`);
  await api.when(`${deliveries}?status=DEAD`, (page) => page.items.length === 1);

  endpoint.onEvent = () => 'hang';
  await sendEvent('in flight');
  await api.when(`${deliveries}?status=PENDING`, (page) => page.items.length === 2);
}

/** Queued runs that remember their failures: one met an outage of three addresses, and one a single failure. */
export async function failOnBridge(api: Replica, standIns: StandIns): Promise<void> {
  standIns.bridge.onRequest = () => ({ status: 500 });
  for (const addresses of [['outage-1', 'outage-2', 'outage-3'], ['failed-once']]) {
    for (const address of addresses) standIns.reportOnBridge(address);
    const [{ accountId }] = await api.watchAll('partner', addresses);
    const run = await api.post(`accounts/${accountId}/sync`);
    await api.when(`sync-runs/${run.id}`, ({ lastRequeueReason }) => lastRequeueReason !== null);
  }
}

/** An account run that is cut off between two pages, with a waiting address, and a bridge that asked for a pause. */
export async function stallBridges(api: Replica, standIns: StandIns): Promise<void> {
  const { bridge } = standIns;
  standIns.reportOnBridge('synced');
  standIns.reportOnBridge('failing');
  for (const eventIndex of [0, 1, 2]) standIns.reportOnBridge('half-read', { eventIndex });
  standIns.reportOnBridge('unread');
  bridge.pageSize = 2;
  bridge.onRequest = ({ address, query }) => {
    if (address === 'throttled') return { status: 429, headers: { 'retry-after': '600' } };
    if (address === 'failing') return { status: 500 };
    return address === 'unread' || (address === 'half-read' && query.cursor) ? 'hang' : undefined;
  };

  const [{ accountId }] = await api.watchAll('partner', ['synced', 'failing', 'half-read', 'unread']);
  const run = await api.post(`accounts/${accountId}/sync`);
  await api.when(
    `sync-runs/${run.id}`,
    ({ progress, eventsSeen }) => progress.waiting === 1 && eventsSeen === 3,
  );

  await api.watch('throttling', 'throttled');
  await api.when('sync-runs?automatic=true', ({ items }) => items[0]?.lastRequeueReason === 'FAILURE');
}

/** A run of one address that failed. Its bridge has given no page since, so that counts towards an outage. */
export async function failOneAddress(api: Replica, standIns: StandIns): Promise<void> {
  const { bridge } = standIns;
  const answerOthers = bridge.onRequest;
  bridge.onRequest = (request, raw) =>
    request.address === 'alone' ? { status: 500 } : answerOthers(request, raw);
  standIns.reportOnBridge('alone');
  const address = await api.watch('partner', 'alone');
  const run = await api.post(`addresses/${address.id}/sync`);
  await api.when(`sync-runs/${run.id}`, ({ lastRequeueReason }) => lastRequeueReason !== null);
}

/** A large deposit in a final block, which waits for further confirmations. */
export async function holdLargeDeposit(api: Replica, { chain }: StandIns): Promise<void> {
  chain.mine(chain.payment(WALLET, 5_000_000_000));
  chain.mineEmpty(2);
  await api.when('transfers?hold=AWAITING_CONFIRMATIONS', ({ items }) => items.length === 1);
}

/** Seen transfers, and watches that are included, not yet mined and never mined. Gives the one that will be. */
export async function leaveUnconfirmed(api: Replica, standIns: StandIns): Promise<ModelTransaction> {
  const { chain } = standIns;
  const included = chain.payment(WALLET, 3_000_000);
  const unmined = chain.payment(WALLET, 4_000_000);
  const dropped = chain.payment(WALLET, 5_000_000);
  chain.mine(included);
  chain.mine(chain.payment(WALLET, 777));
  for (const { hash } of [included, unmined, dropped]) {
    await api.post('watched-transactions', { chainId: 'model', txHash: hash });
  }
  await caughtUp(api, standIns);
  await api.when('watched-transactions?status=INCLUDED', ({ items }) => items.length === 1);
  return unmined;
}

/** A rescan whose node serves ten blocks at a time, and falls silent after block 20. */
export async function stallRescan(api: Replica, { node }: StandIns): Promise<void> {
  const addresses = [{ externalRef: 'late', chainId: 'model', address: LATE_WALLET, fromBlock: 1 }];
  await api.post('addresses/bulk?catchUp=false', { addresses });
  node.onCall = ({ method, params }, honest) => {
    const [from, to] = [Number(params?.[0]?.fromBlock), Number(params?.[0]?.toBlock)];
    if (method === 'eth_getLogs' && to - from >= 10) throw new RpcError(-32005, 'range too wide');
    return method === 'eth_getLogs' && from > 20 && from <= 40 ? new Promise(() => undefined) : honest();
  };
  const run = await api.post('chains/model/rescans', { fromBlock: 1, toBlock: 40 });
  await api.when(`sync-runs/${run.id}`, ({ progress }) => progress.done >= 20);
}

/** What happens while the service is down. The newest block, with a transfer that was seen, is replaced. */
export function moveOn(standIns: StandIns, unmined: ModelTransaction): void {
  const { chain } = standIns;
  chain.rewind(1);
  chain.mine(unmined);
  chain.mineEmpty(5);
  standIns.payOnStellar(STELLAR_WALLET, 30, { memo: 'customer 7' });
  standIns.pushedEvents.push(pushedEvent('wallet', { txHash: 'seen' }));
}
