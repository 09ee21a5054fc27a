import { randomAddress } from '../../../tools/devkit/anvil';
import { followModel } from '../../support/model-setup';
import { throttle } from '../../support/throttled';

/** The pace of a real deployment, so that polls and probes leave some of the rate to the work under test. */
const UNHURRIED = { chain: { pollInterval: '500ms' }, env: { ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '4s' } };

describe('a provider that allows 25 calls a second, with no rateLimit set', () => {
  it('confirms 32 blocks that become final at once, each with a deposit', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel(UNHURRIED);
    const counts = throttle(node);
    for (let amount = 1; amount <= 32; amount++) chain.mine(chain.payment(wallet, amount));
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers('status=CONFIRMED')).toHaveLength(32);
    expect(counts.refusedRequests).toBeGreaterThan(0);
    expect(counts.refusedRequests).toBeLessThan(8);
  });

  it('serves the catch-up of 1,001 past deposits', async () => {
    const { chain, node, service, caughtUp } = await followModel(UNHURRIED);
    const wallets = Array.from({ length: 1001 }, () => randomAddress());
    for (let start = 0; start < wallets.length; start += 13)
      chain.mine(...wallets.slice(start, start + 13).map((wallet) => chain.payment(wallet, 1)));
    chain.mineEmpty(2);
    await caughtUp();
    throttle(node);
    await service.watchAll('model', wallets, { fromBlock: 0 });
    expect(await service.runsEnded()).toMatchObject([{ status: 'SUCCEEDED', failureAttempts: 0 }]);
    expect(await service.transfers()).toHaveLength(1001);
  });
});
