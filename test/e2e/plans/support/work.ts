// Everything that changes something, done once and with a few rows.
import { runSql } from '../../../../tools/devkit/postgres-cluster';
import { until } from '../../../../tools/devkit/wait';
import { ADMIN } from '../../../support/api';
import { push } from '../../../support/push-chain';
import { Receiver } from '../../../support/receiver';
import { reconcile } from '../../../support/reconciling';
import { offer, owe, type Owed, withdrawalBecomes } from '../../../support/withdrawals';
import { ballastAddress, ballastId, type Load } from './ballast';
import { UNLOGGED } from './plan-log';
import type { World } from './world';

export const WALLET = `0x${'a1'.repeat(20)}`;
const LATE_WALLETS = ['b1', 'b2', 'b3'].map((byte) => `0x${byte.repeat(20)}`) as [string, string, string];

export async function manageAccess({ api }: World): Promise<void> {
  await api.post('users', { username: 'reader', password: 'the password of a reader', role: 'READ' });
  await api.patch('users/reader', { role: 'OPERATOR' });
  await api.request('DELETE', 'users/reader');
  const { id, key } = await api.post('api-keys', { name: 'ledger', scopes: ['chains:read'] });
  await api.as(key).get('chains');
  await api.get(`api-keys/${id}`);
  await api.request('DELETE', `api-keys/${id}`);
  const { headers } = await api.request('POST', 'session', ADMIN);
  const cookie = headers.getSetCookie()[0]!.split(';')[0]!;
  await api.as(null).request('GET', 'me', undefined, { cookie });
  await api.request('DELETE', 'session', undefined, { cookie });
}

/** Deposits, a withdrawal with its fee and watch, a held transfer, and reorgs. Gives the wallet's address. */
export async function followChain({ api, chain, caughtUp, url }: World, load: Load): Promise<any> {
  const address = await api.watch('model', WALLET);
  const withdrawal = {
    ...chain.transaction({ asset: 'T', from: WALLET, to: `0x${'e5'.repeat(20)}`, amount: 1n }),
    sent: { by: WALLET, fee: 1n },
  };
  const watch = await api.post('watched-transactions', { chainId: 'model', txHash: withdrawal.hash });
  await api.post('watched-transactions', {
    chainId: 'model',
    txHash: withdrawal.hash,
    reference: 'withdrawal',
  });
  chain.mine(
    chain.payment(WALLET, 5),
    chain.payment(WALLET, 5_000_000_000),
    ...LATE_WALLETS.map((late) => chain.payment(late, 7)),
  );
  chain.mine(withdrawal, chain.coinPayment(WALLET, 9));
  await caughtUp();
  chain.mineEmpty(2);
  await api.eventually('transfers?hold=AWAITING_CONFIRMATIONS', { items: [{}] });
  await api.eventually(`watched-transactions/${watch.id}`, { status: 'CONFIRMED' });
  await api.request('DELETE', `watched-transactions/${watch.id}`);
  await api.post('erasures', { text: 'withdrawal' });

  chain.mine(chain.undonePayment(WALLET, 10));
  chain.mineEmpty(2);
  const { items: disputes } = await api.eventually('disputes', { items: [{}] });
  await api.post(`transfers/${disputes[0].transferId}/settle`, { status: 'REVERTED', reason: 'Undone' });

  chain.mine(chain.payment(ballastAddress(load, 0), 1));
  chain.mine(chain.payment(WALLET, 11));
  await caughtUp();
  chain.rewind(1);
  chain.mineEmpty(3);
  await api.eventually('transfers?hold=AWAITING_CONFIRMATIONS', { items: [] });

  const forkHeight = chain.mine(chain.payment(WALLET, 13)).number;
  chain.mineEmpty(3);
  await caughtUp();
  chain.rewind(4);
  chain.mineEmpty(5);
  await caughtUp();
  await runSql(url, `${UNLOGGED} UPDATE chains SET status = 'HALTED' WHERE id = 'model'`);
  await api.post('chains/model/resume', { fromBlock: forkHeight });
  await caughtUp();
  return address;
}

/** A batch that pays one of two withdrawals, a reorg under it, and a retry that is written off. */
export async function payWithdrawals({ api, chain, caughtUp }: World): Promise<void> {
  const [paid, skipped] = ['e6', 'e7'].map((byte) => owe(`0x${byte.repeat(20)}`, 'T', '0.000001')) as [
    Owed,
    Owed,
  ];
  const batch = {
    ...chain.transaction({ asset: 'T', from: WALLET, to: paid.to, amount: 1n }),
    sent: { by: WALLET, fee: 1n },
  };
  await offer(api, 'model', { txHash: batch.hash, selfContained: true }, [paid, skipped]);
  const mineBatch = async () => {
    chain.mine(batch);
    chain.mineEmpty(3);
    await withdrawalBecomes(api, skipped, { status: 'UNPAID' });
    await caughtUp();
  };
  await mineBatch();
  chain.rewind(4);
  chain.mineEmpty(5);
  await withdrawalBecomes(api, paid, { status: 'PENDING' });
  await mineBatch();
  await offer(api, 'model', { txHash: chain.transaction().hash }, [skipped]);
  const { id } = await withdrawalBecomes(api, skipped, { status: 'PENDING' });
  await api.post(`withdrawals/${id}/resolve`, { paid: false, reason: 'Never sent' });
  await api.post('erasures', { text: skipped.reference });
}

/** Catch-ups, rescans, late announcements and corrections. */
export async function readPast({ api, chain, url }: World, wallet: any, load: Load): Promise<void> {
  const allRead = () => api.chainWhere('model', { unread: [] });
  const [first, second, third] = LATE_WALLETS;
  await api.watch('model', first, { fromBlock: 25 });
  await allRead();
  await api.post('addresses/bulk?catchUp=false', {
    addresses: [{ externalRef: 'late', chainId: 'model', address: second, fromBlock: 25 }],
  });
  await api.post('chains/model/dismiss-unread', { fromBlock: 25, toBlock: 26, reason: 'Nothing there' });
  await api.run('chains/model/rescans', { fromBlock: 25 });

  const late = await api.watch('model', third, { asset: 'T' });
  await api.run(`addresses/${late.id}/sync`, { fromBlock: 25 });
  await api.run(`addresses/${ballastId('address', load, 0)}/sync`, { fromBlock: 25 });
  await api.patch(`addresses/${late.id}`, { fromBlock: 25 });
  await api.patch(`addresses/${late.id}`, { status: 'DISABLED' });
  await api.patch(`addresses/${late.id}`, { status: 'ACTIVE', assets: ['T', 'ETH'] });
  await api.patch(`addresses/${late.id}`, { accountId: wallet.accountId });
  await api.patch(`accounts/${wallet.accountId}`, { externalRef: 'Renamed' });
  await api.post('accounts', { role: 'HOUSE' });
  await api.run(`accounts/${wallet.accountId}/sync`, { fromBlock: 25 });

  // As a change leaves it that has over a thousand transfers to announce.
  await runSql(
    url,
    `${UNLOGGED} INSERT INTO pending_announcements (chain_id, address_id, from_block, after_id, to_block)
     VALUES ('model', '${ballastId('address', load, 0)}', 21, gen_random_uuid(), 22)`,
  );

  await api.post('chains/model/assets', {
    symbol: 'LATER',
    contract: `0x${'71'.repeat(20)}`,
    decimals: 6,
    fromBlock: 30,
  });
  await api.patch('chains/model/assets/LATER', { fromBlock: 28 });
  await allRead();
  await api.patch('chains/model/assets/LATER', { enabled: false });

  const { hash } = chain.blocks[31]!.transactions[0]!;
  await api.get(`transactions/${hash}`);
  await api.post(`transactions/${hash}/recover`, { chainId: 'model' });
  await api.post(`accounts/${late.accountId}/erase`);
}

export async function takeReports({ api, bridge, url }: World): Promise<void> {
  const { accountId } = await api.watch('pushed', 'pushed wallet');
  await push(api, 'pushed wallet', { status: 'SEEN', confirmations: 1 });
  await push(api, 'pushed wallet', { status: 'SEEN', confirmations: 2, counterparty: 'payer' });
  await push(api, 'pushed wallet');
  await api.post(`accounts/${accountId}/erase`);

  bridge.pageSize = 1;
  bridge.onRequest = ({ nth }) => (nth === 1 ? { status: 500 } : undefined);
  for (const txHash of ['one', 'two']) bridge.report('bridged', { txHash });
  const { id } = await api.watch('bridge', 'bridged');
  await runSql(url, `${UNLOGGED} UPDATE addresses SET next_sync_at = now() WHERE id = '${id}'`);
  await until(async () => (await api.get(`transfers?addressId=${id}`)).items.length === 2);
  await api.run(`addresses/${id}/sync`, {});
  await api.patch('chains/bridge', { enabled: false });
}

/** A payment of a customer's own that is reviewed, and one that is a known withdrawal. */
export async function reviewDeposits({ api, chain, caughtUp }: World): Promise<void> {
  await api.post('deposits/start');
  const payee = `0x${'d1'.repeat(20)}`;
  await api.watch('model', payee);
  const [unknown, known] = [1n, 2n].map((amount) => ({
    ...chain.transaction({ asset: 'T', from: WALLET, to: payee, amount }),
    sent: { by: WALLET, fee: 1n },
  }));
  const owed = owe(payee, 'T', '0.000002');
  await offer(api, 'model', { txHash: known!.hash }, [owed]);
  chain.mine(unknown!, known!);
  chain.mineEmpty(3);
  await caughtUp();
  await withdrawalBecomes(api, owed, { status: 'PAID' });
  const { items } = await api.eventually(`deposits?txHash=${unknown!.hash}`, {
    items: [{ status: 'NEEDS_REVIEW' }],
  });
  for (const action of ['reject', 'approve'])
    await api.post(`deposits/${items[0].id}/${action}`, { reason: 'Checked' });
}

/** The ballast's balances match the node's, and the wallets' differ. */
export async function keepBooks({ api, chain, node, caughtUp }: World, wallet: any): Promise<void> {
  const { id } = await reconcile(api, 'model', () => chain.mineEmpty(2));
  await caughtUp();
  await api.get(`reconciliations/${id}/differences.csv`);
  await api.post(`reconciliations/${id}/accept`, { reason: 'Nobody knows', addressIds: [wallet.id] });

  node.onRequest = () => 'hang';
  const cancelled = await api.post('chains/model/reconciliations', {});
  await api.post(`reconciliations/${cancelled.id}/cancel`);
}

export async function deliverEvents({ api }: World, load: Load): Promise<void> {
  const receiver = await Receiver.register(api, { eventTypes: ['transfer.confirmed'] });
  const path = `webhooks/${receiver.webhook.id}`;
  const deliveries = (status: string, count: number) =>
    until(async () => {
      const { items } = await api.get(`${path}/deliveries?status=${status}`);
      return items.length === count && (items as any[]);
    });

  receiver.onTry = () => ({ status: 500 });
  const since = new Date().toISOString();
  await api.watch('pushed', 'paid thrice');
  for (const eventIndex of [0, 1, 2]) await push(api, 'paid thrice', { eventIndex });
  const [retried, removed] = await deliveries('DEAD', 3);
  receiver.onTry = () => undefined;
  await api.post(`deliveries/${retried.id}/retry`);
  await api.request('DELETE', `deliveries/${removed.id}`);
  await api.post(`${path}/retry-dead`);
  await deliveries('DELIVERED', 2);
  await api.post(`${path}/replay`, { since });
  await deliveries('DELIVERED', 3);
  await api.post(`${path}/test`);
  await api.post(`${path}/rotate-secret`);
  await api.patch(path, { enabled: false });
  await api.patch(path, { enabled: true });
  await api.post(`sync-runs/${ballastId('run', load, 4)}/cancel`);
}
