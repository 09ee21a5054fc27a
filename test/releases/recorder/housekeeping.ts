import { push } from '../../support/push-chain';
import type { StandIns } from '../support/stand-ins';
import { CHAINS } from './chains';
import type { Program, Replica } from './program';

/**
 * A first life of the database, for the writes that leave little behind: deletions, pruning, a halt and a change of
 * the chains file. Its events are pruned, so the feed of the recording does not start at the beginning.
 */
export async function doHousekeeping(program: Program, standIns: StandIns): Promise<void> {
  standIns.stellar.latestLedger = 30_000;
  standIns.bitcoin.model.mineEmpty(3);
  const api = await program.with({ ASSET_SYNC_EVENT_RETENTION: '5s' }).serve({
    stellar: CHAINS.stellar,
    // The next start finds it read, and so begins its schedule of reconciliations at once.
    bitcoin: CHAINS.bitcoin,
    pushed: { ...CHAINS.pushed, assets: { USDC: { decimals: 6 }, ETH: { decimals: 18 } } },
    // The next start gives this id another family, and its asset other decimals.
    model: { provider: 'push', assets: { T: { decimals: 2 } } },
  });

  await api.post('users', { username: 'leaver', password: 'the password of a leaver', role: 'READ' });
  await api.patch('users/leaver', { role: 'OPERATOR' });
  await api.remove('users/leaver');
  const key = await api.post('api-keys', { name: 'removed', scopes: ['metrics'] });
  await api.remove(`api-keys/${key.id}`);
  for (const enabled of [false, true]) await api.patch('chains/pushed', { enabled });

  await api.when('chains/stellar', (chain) => chain.scannedHeight === 30_000);
  standIns.stellar.latestLedger = 1000;
  await api.when('chains/stellar', (chain) => chain.status === 'HALTED');
  await api.post('chains/stellar/resume', { fromBlock: 1000 });
  await api.when('chains/stellar', (chain) => chain.scannedHeight === 1000);

  const watch = await api.post('watched-transactions', { chainId: 'stellar', txHash: 'ab'.repeat(32) });
  await api.remove(`watched-transactions/${watch.id}`);

  await useAndRemoveWebhook(api, standIns);
  await api.when('events', (feed) => feed.items.length === 0);
  await api.when('chains/bitcoin', (chain) => chain.confirmedHeight !== null);
  await api.child.stop();
}

async function useAndRemoveWebhook(api: Replica, { endpoint }: StandIns): Promise<void> {
  const { id } = await api.post('webhooks', { url: endpoint.url, eventTypes: ['transfer.*'] });
  const webhook = `webhooks/${id}`;
  for (const enabled of [false, true]) await api.patch(webhook, { enabled });
  await api.patch(webhook, { url: `${endpoint.url}/moved` });
  await api.watch('pushed', 'pruned');

  // Twenty failures in a row make an outage, after which retries are brought forward.
  endpoint.onEvent = () => ({ status: 500 });
  for (let eventIndex = 0; eventIndex < 20; eventIndex++) await push(api, 'pruned', { eventIndex });
  const { items } = await api.when(
    `${webhook}/deliveries`,
    (page) => page.items.filter((each: any) => each.attempts.length > 0).length === 20,
  );
  await api.post(`deliveries/${items[0].id}/retry`);
  await api.when(`deliveries/${items[0].id}`, (delivery) => delivery.status === 'DEAD');
  await api.remove(`deliveries/${items[0].id}`);
  endpoint.onEvent = () => undefined;
  await push(api, 'pruned', { eventIndex: 20 });
  await api.when(`${webhook}/deliveries?status=PENDING`, (page) => page.items.length === 0);

  const accepted = endpoint.accepted.length;
  await push(api, 'pruned', { eventIndex: 21 });
  await api.post(`${webhook}/replay`, { since: '2000-01-01' });
  await api.when(webhook, () => endpoint.accepted.length > accepted + 1);
  await api.remove(webhook);
  endpoint.accepted.length = 0;
}
