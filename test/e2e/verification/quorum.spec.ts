import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { disputes, followThrough, inventing, lieAboutLogs, takeDown, tellTruth } from '../../support/lies';
import { MODEL_TOKEN } from '../../support/model-chain';
import type { ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';

describe('a quorum of 1', () => {
  it.each<[string, (node: ModelNode) => void]>([
    ['is down', takeDown],
    ['hangs', (node) => (node.onRequest = () => new Promise(() => undefined))],
    [
      'lags',
      (node) => {
        const stuckAt = node.view({ method: '', params: [] });
        node.view = () => stuckAt;
      },
    ],
  ])('goes on, and holds nothing, if the second endpoint %s', async (_how, fail) => {
    // Far beyond the test's patience, so that only the grace can have ended the wait.
    const env = { ASSET_SYNC_PROVIDER_TIMEOUT: '10m' };
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2, env });
    fail(nodes[1]!);
    for (const amount of [1, 2, 3]) {
      chain.mine(chain.payment(wallet, amount));
      await caughtUp();
    }
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject(Array(3).fill({ status: 'CONFIRMED', verifiedBy: 1 }));
  });

  it('goes on if the second endpoint hangs only on logs, and still asks it for receipts', async () => {
    // No probe ends the time for which it is left out.
    const env = { ASSET_SYNC_PROVIDER_TIMEOUT: '10m', ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '10m' };
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2, env });
    nodes[1]!.onRequest = ({ body }) =>
      body.includes('eth_getLogs') ? new Promise(() => undefined) : undefined;
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED', verifiedBy: 2 }]);
  });

  it('does not take one failure of the second endpoint for an outage', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2 });
    let failures = 2;
    nodes[1]!.onRequest = ({ body }) =>
      body.includes('Receipt') && failures-- > 0 ? { status: 502 } : undefined;
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED', verifiedBy: 2 }]);
    expect(failures).toBeLessThan(0);
  });

  it.each([1, 2])(
    'costs, with %i endpoints, a call for each transaction or crowded block, batched, and a second for the coin',
    async (endpoints) => {
      const assets = { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } };
      const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints, chain: { assets } });
      const requests: string[] = [];
      for (const node of nodes) node.onRequest = ({ body }) => void requests.push(body);
      const payments = (count: number) =>
        Array.from({ length: count }, (_, nth) => chain.payment(wallet, nth + 1));
      chain.mine(...payments(7), chain.coinPayment(wallet, 50), chain.payment(`0x${'11'.repeat(20)}`, 1));
      chain.mine(...payments(8));
      chain.mine(...payments(30));
      chain.mineEmpty(2);
      await caughtUp();

      expect(await service.transfers()).toMatchObject(
        Array(46).fill({ status: 'CONFIRMED', verifiedBy: endpoints }),
      );
      // Each endpoint is asked who sent the coin that a contract paid.
      const callsTo = (method: string) => nodes.flatMap((node) => node.callsTo(method)).length;
      expect(
        ['eth_getTransactionReceipt', 'debug_traceTransaction', 'eth_getBlockReceipts'].map(callsTo),
      ).toEqual([15 + endpoints, endpoints - 1, 1]);
      expect(requests.filter((body) => body.includes('TransactionReceipt'))).toHaveLength(endpoints);
    },
  );
});

describe('a quorum of 2', () => {
  it("does not take one endpoint's word that a block is final, for a deposit or a watch", async () => {
    const { net, proxies, service, wallet } = await followThrough(2, () => ({
      quorum: 2,
      finality: 'finalized',
    }));
    proxies[0].onCall = ({ params }, honest) =>
      honest(params[0] === 'finalized' ? ['latest', false] : params);
    const { hash: txHash, blockHeight } = await net.pay(wallet, 5);
    const watch = await service.post('watched-transactions', { chainId: 'dev', txHash });
    await service.chainWhere('dev', { confirmedHeight: blockHeight });
    await service.eventually(`watched-transactions/${watch.id}`, { status: 'INCLUDED' });
    const lookUps = () => proxies[1].callsTo('eth_getTransactionByHash').length;
    const before = lookUps();
    await until(() => lookUps() > before + 3);
    expect(await service.transfers()).toMatchObject([{ status: 'SEEN', hold: 'AWAITING_QUORUM' }]);
    expect(await service.get(`watched-transactions/${watch.id}`)).toMatchObject({ status: 'INCLUDED' });

    await net.anvil.mine(70);
    await service.transfersBecome([{ status: 'CONFIRMED', verifiedBy: 2 }]);
    await service.eventually(`watched-transactions/${watch.id}`, { status: 'CONFIRMED' });
  });

  it('holds a deposit while only one endpoint answers, lets the cursor pass, and confirms it when a second is back', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({
      endpoints: 2,
      chain: { quorum: 2 },
    });
    takeDown(nodes[1]!);
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(2);
    expect(await caughtUp()).toMatchObject({ quorum: 2 });
    expect(await service.transfers()).toMatchObject([{ status: 'SEEN', hold: 'AWAITING_QUORUM' }]);
    await until(
      async () =>
        (await service.metric('asset_sync_held_transfers{chain="model",hold="AWAITING_QUORUM"}')) === 1,
    );

    tellTruth(nodes[1]!);
    await service.transfersBecome([{ status: 'CONFIRMED', hold: null, verifiedBy: 2 }]);
    expect(await service.eventTypes()).toEqual([
      'transfer.seen',
      'deposit.pending',
      'transfer.confirmed',
      'deposit.credited',
    ]);
  });
});

describe('a quorum of 3', () => {
  it('tells of a lie once, however often the transfer that it holds up is looked at', async () => {
    const { chain, node, nodes, service, wallet, caughtUp } = await followModel({
      endpoints: 3,
      chain: { quorum: 3 },
    });
    const { address: other } = await service.watch('model', randomAddress());
    lieAboutLogs(nodes[2]!, (log) => inventing(other)(log).slice(1));
    chain.mine(chain.payment(wallet, 5));
    await caughtUp();
    chain.mineEmpty(2);
    await until(() => node.callsTo('eth_getBlockReceipts').length >= 3);
    const [held] = await service.transfersBecome([{ address: wallet, hold: 'DISPUTED' }]);
    expect((await disputes(service)).map(({ transferId }) => transferId)).toEqual([held.id, null]);
  });
});
