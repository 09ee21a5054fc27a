import { randomBytes } from 'node:crypto';
import { callData, FAUCET, randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import type { Api } from '../support/api';
import { cleanUpAfterSuite } from '../support/cleanup';
import { describeOnPostgres } from '../support/database';
import { Devnet } from '../support/devnet';
import { followModel } from '../support/model-setup';
import { RpcError, type RpcServer } from '../support/rpc-server';
import type { Service } from '../support/service';

const someHash = () => `0x${randomBytes(32).toString('hex')}`;
const register = (api: Api, txHash: string, chainId = 'model') =>
  api.request('POST', 'watched-transactions', { chainId, txHash });

/** Waits until a hash has been looked up a few more times, and so has had its chance to change. */
async function moreLookUps(node: RpcServer, txHash: string): Promise<void> {
  const count = () => node.callsTo('eth_getTransactionReceipt').filter(([each]) => each === txHash).length;
  const wanted = count() + 3;
  await until(() => count() >= wanted);
}

describe('a watched transaction on a real node', () => {
  let net: Devnet;
  let service: Service;

  cleanUpAfterSuite();
  beforeAll(async () => {
    net = await Devnet.start();
    service = await net.serve({}, { env: { WATCHED_TX_TTL_SECS: '3' } });
    await net.anvil.rpc('evm_setAutomine', false);
  });

  async function watch(txHash: string) {
    const { id } = (await register(service, txHash, 'dev')).body;
    return {
      becomes: (expected: object) => service.eventually(`watched-transactions/${id}`, expected),
      story: async () =>
        (await service.events('transaction.'))
          .filter(({ data }) => data.id === id)
          .map(({ type, data }) => `${type.slice(12)} ${data.version}`),
    };
  }

  it.each([
    ['mint', 'CONFIRMED', null],
    ['transfer', 'FAILED', 'The transaction reverted.'],
  ])('of a %s ends %s, at finality and not before', async (name, status, error) => {
    const hash = await net.anvil.submit({
      to: net.token,
      data: callData('Token', name, randomAddress(), 5n),
    });
    const { becomes, story } = await watch(hash);
    await becomes({ status: 'PENDING', from: FAUCET, nonce: expect.any(Number), confirmations: 0 });
    await net.anvil.mine(2);
    const { expiresAt } = await becomes({ status: 'INCLUDED', confirmations: 2, error: null });
    await until(() => Date.now() > Date.parse(expiresAt));
    await moreLookUps(net.proxy, hash);
    await net.anvil.mine();
    await becomes({ status, error });
    expect(await story()).toEqual(['included 2', `${status.toLowerCase()} 3`]);
  });

  it('is REPLACED only when the transaction that took its nonce is final, however long that takes', async () => {
    const transaction = {
      to: randomAddress(),
      value: 1n,
      nonce: Number(await net.anvil.rpc('eth_getTransactionCount', FAUCET, 'latest')),
    };
    const hash = await net.anvil.submit({ ...transaction, gasPrice: 10n ** 10n });
    const { becomes, story } = await watch(hash);
    const { expiresAt } = await becomes({ nonce: transaction.nonce });
    const replacedBy = await net.anvil.submit({ ...transaction, gasPrice: 10n ** 11n });
    await net.anvil.mine(2);
    await until(() => Date.now() > Date.parse(expiresAt));
    await moreLookUps(net.proxy, hash);
    await becomes({ status: 'PENDING', replacedBy: null });
    await net.anvil.mine(37);
    await becomes({ status: 'REPLACED', replacedBy });
    expect(await story()).toEqual(['replaced 2']);
  });

  it('goes back to PENDING with a new term on a reorg, but not for a receipt that is merely missing', async () => {
    const dropBlocks = await net.anvil.forkPoint();
    const send = () => net.anvil.submit({ to: FAUCET, value: 1n, gasPrice: 10n ** 10n });
    const hash = await send();
    await net.anvil.mine();
    const { becomes, story } = await watch(hash);
    const included = await becomes({ status: 'INCLUDED' });
    net.proxy.onCall = ({ method }, honest) => (method === 'eth_getTransactionReceipt' ? null : honest());
    await moreLookUps(net.proxy, hash);
    await becomes({ status: 'INCLUDED' });
    net.proxy.onCall = (_call, honest) => honest();

    await dropBlocks();
    await net.anvil.mine(2);
    expect((await becomes({ status: 'PENDING', blockHeight: null })).expiresAt > included.expiresAt).toBe(
      true,
    );
    expect(await send()).toBe(hash);
    await net.anvil.mine(3);
    await becomes({ status: 'CONFIRMED', blockHeight: (included.blockHeight as number) + 2 });
    expect((await story()).slice(0, 2)).toEqual(['included 2', 'pending 3']);
  });

  it('that never appears expires, but not while the provider fails, and may then be watched anew', async () => {
    const hash = someHash();
    net.proxy.onCall = ({ method }, honest) =>
      method === 'eth_getTransactionReceipt' ? Promise.reject(new RpcError(-32000, 'indexing')) : honest();
    const { becomes, story } = await watch(hash);
    const { id, expiresAt } = await becomes({ status: 'PENDING' });
    await until(() => Date.now() > Date.parse(expiresAt));
    await moreLookUps(net.proxy, hash);
    await becomes({ status: 'PENDING' });
    net.proxy.onCall = (_call, honest) => honest();
    await becomes({ status: 'EXPIRED' });
    expect(await register(service, hash, 'dev')).toMatchObject({
      status: 201,
      body: { id, status: 'PENDING' },
    });
    expect(await story()).toEqual(['expired 2', 'pending 3']);
  });
});

describe('watches', () => {
  it('are one for a hash in any letter case, at the cap and after a restart, and are never evicted', async () => {
    const { service } = await followModel({
      env: { WATCHED_TX_MAX_SIZE: '2', ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1h' },
    });
    const hash = someHash();
    const answers = await Promise.all(
      [hash, hash.toUpperCase(), hash.slice(2), hash].map((each) => register(service, each)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 201]);
    const second = await register(service, someHash());
    expect([await service.metric('watched_tx_count'), await service.metric('watched_tx_max_size')]).toEqual([
      2, 2,
    ]);

    const refused = await register(service, someHash());
    expect([refused.status, refused.headers.get('retry-after'), refused.body.detail]).toEqual([
      503,
      '30',
      expect.stringContaining('WATCHED_TX_MAX_SIZE'),
    ]);
    await service.request('DELETE', `watched-transactions/${second.body.id}`);
    expect(await service.metric('watched_tx_count')).toBe(1);
    await register(service, someHash());
    const restarted = await service.restart();
    expect(await register(restarted, hash)).toMatchObject({ status: 200, body: answers[0]!.body });
    expect(
      await restarted.all(`watched-transactions?txHash=${hash.toUpperCase()}&status=PENDING&chainId=model`),
    ).toHaveLength(1);
  });

  it('leave the gauge at once when they expire, and are pruned after their retention', async () => {
    const env = {
      WATCHED_TX_TTL_SECS: '1',
      ASSET_SYNC_WATCH_RETENTION: '200ms',
      ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1h',
    };
    const { service } = await followModel({ env });
    await register(service, someHash());
    await until(async () => (await service.all('watched-transactions')).length === 0);
    expect([await service.metric('watched_tx_count'), await service.eventTypes()]).toEqual([
      0,
      ['transaction.expired'],
    ]);
  });

  it('are started by autoWatch as far as the cap allows, while every transfer is stored', async () => {
    const { chain, service, wallet, caughtUp } = await followModel({
      chain: { autoWatch: true },
      env: { WATCHED_TX_MAX_SIZE: '3' },
    });
    const payments = [1, 2, 3, 4, 5].map((amount) => chain.payment(wallet, amount));
    await register(service, payments[1]!.hash);
    chain.mine(...payments);
    await caughtUp();
    expect(await service.transfers()).toHaveLength(5);
    expect((await service.all('watched-transactions')).map(({ txHash }) => txHash).sort()).toEqual(
      payments
        .slice(0, 3)
        .map(({ hash }) => hash)
        .sort(),
    );
  });

  it('keep within the rate limit and let the follower go first, when there are 10,000', async () => {
    const rateLimit = 60;
    const { chain, node, service, wallet, caughtUp } = await followModel({
      chain: { rateLimit, pollInterval: '300ms' },
    });
    await service.sql(
      `INSERT INTO watched_transactions (chain_id, tx_hash, expires_at)
       SELECT 'model', '0x' || md5(n::text) || md5(n::text), now() + interval '1 hour' FROM generate_series(1, 10000) n`,
    );
    await until(() => node.callsTo('eth_getTransactionReceipt').length > 50);
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    await until(() => node.callsTo('eth_getTransactionByHash').length > 50);

    expect(node.callsTo('eth_getTransactionReceipt').length).toBeLessThan(1000);
    const seconds = (node.calls.at(-1)!.at - node.calls[0]!.at) / 1000;
    expect(node.calls.length).toBeLessThanOrEqual(rateLimit * Math.ceil(seconds));
  });
});

describeOnPostgres('the cap on watches', () => {
  it('lets exactly 50 of 200 in, across two replicas', async () => {
    const { service } = await followModel({ env: { WATCHED_TX_MAX_SIZE: '50' } });
    const replicas = [service, await service.replica()];
    const answers = await Promise.all(
      Array.from({ length: 200 }, (_, index) => register(replicas[index % 2]!, someHash())),
    );
    const codes = answers.map(({ status, body }) => (status === 201 ? 'accepted' : body.code));
    expect(
      ['accepted', 'watch_limit_reached'].map((code) => codes.filter((each) => each === code).length),
    ).toEqual([50, 150]);
    expect(await service.get('watch-capacity')).toEqual({ unfinished: 50, maxSize: 50 });
  });
});
