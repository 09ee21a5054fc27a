import { until } from '../../../tools/devkit/wait';
import { describeOnPostgres } from '../../support/database';
import { modelChainConfig } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { register, someHash } from '../../support/watch-setup';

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

  it('do not count against the cap while their chain is disabled or not configured', async () => {
    const { node, service: first } = await followModel({ env: { WATCHED_TX_MAX_SIZE: '2' } });
    const fill = async (api: typeof first, chainId: string) => {
      const statuses: number[] = [];
      for (let count = 0; count < 3; count++)
        statuses.push((await register(api, someHash(), chainId)).status);
      return statuses;
    };
    expect(await fill(first, 'model')).toEqual([201, 201, 503]);

    const chains = { second: modelChainConfig([node]), third: modelChainConfig([node], { network: 778 }) };
    const service = await first.restart({ chains });
    expect(await fill(service, 'second')).toEqual([201, 201, 503]);
    await service.request('PATCH', 'chains/second', { enabled: false });
    expect(await service.get('watch-capacity')).toEqual({ unfinished: 0, maxSize: 2 });
    expect(await fill(service, 'third')).toEqual([201, 201, 503]);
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
    // All 200 queue for one lock, which takes long on a busy machine.
    const { service } = await followModel({
      env: { WATCHED_TX_MAX_SIZE: '50', ASSET_SYNC_DATABASE_LOCK_TIMEOUT: '1m' },
    });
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
