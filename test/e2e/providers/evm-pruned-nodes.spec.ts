import { setTimeout as sleep } from 'node:timers/promises';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { MODEL_TOKEN, type ModelChain } from '../../support/model-chain';
import { followModel } from '../../support/model-setup';
import { RpcError } from '../../support/rpc-server';

const SLOW_ANSWER_MS = 1200;
const WITH_COIN = {
  assets: { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } },
};

function mineStrangers(chain: ModelChain, blocks: number): void {
  for (let each = 0; each < blocks; each++) chain.mine(chain.coinPayment(randomAddress(), 1));
}

describe('a node that has pruned its receipts', () => {
  it('leaves one gap, found in few calls, which fails a rescan until the receipts are back', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    chain.mine(chain.payment(wallet, 1));
    mineStrangers(chain, 3000);
    node.prunedBelow = 2000;
    chain.mine(chain.payment(wallet, 2));
    chain.mineEmpty(2);
    const reason = expect.stringContaining('this node keeps no receipts');
    expect((await caughtUp()).gaps).toMatchObject([{ toBlock: 1999, asset: 'T', reason }]);
    expect(await service.transfers()).toMatchObject([{ rawAmount: '2' }]);
    expect(node.callsTo('eth_getTransactionReceipt').length).toBeLessThan(60);
    expect(await service.run('chains/model/rescans', { fromBlock: 21 })).toMatchObject({ status: 'FAILED' });

    node.prunedBelow = 0;
    await service.run('chains/model/rescans', { fromBlock: 0 });
    await service.chainWhere('model', { gaps: [] });
    expect(await service.transfers()).toMatchObject([{ rawAmount: '1' }, { rawAmount: '2' }]);
  });

  it('while a slow read was under way leaves a gap', async () => {
    const env = { ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1m' };
    const { chain, node, service, wallet, caughtUp } = await followModel({ env });
    node.onCall = async ({ method }, honest) => {
      if (method !== 'eth_getLogs' || node.prunedBelow > 0) return honest();
      mineStrangers(chain, 200);
      node.prunedBelow = 22;
      await sleep(SLOW_ANSWER_MS);
      return honest();
    };
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(4);
    await until(() => node.prunedBelow > 0);
    expect((await caughtUp()).gaps).toMatchObject([{ toBlock: 21 }]);
    node.onCall = (_call, honest) => honest();
    node.prunedBelow = 0;
    await service.transfersBecome([{ rawAmount: '1' }]);
  });

  it('just after it had proved to keep them leaves a gap', async () => {
    const { chain, node, service, caughtUp } = await followModel();
    const customer = randomAddress();
    chain.mine(chain.coinPayment(randomAddress(), 1));
    chain.mine(chain.payment(customer, 1));
    mineStrangers(chain, 200);
    await caughtUp();
    await service.watch('model', randomAddress(), { fromBlock: 21 });
    await service.runsEnded();
    node.prunedBelow = 30;
    await service.watch('model', customer, { fromBlock: 22 });
    await service.chainWhere('model', { gaps: [{ fromBlock: 22, toBlock: 29 }] });
  });

  it('is passed over for one that has them, and leaves no gap while that one is down', async () => {
    const { chain, node, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2 });
    nodes[1]!.onRequest = () => ({ status: 503 });
    chain.mineEmpty(5);
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(400);
    node.prunedBelow = 100;
    await service.chainWhere('model', { status: 'DOWN', gaps: [] });
    nodes[1]!.onRequest = () => undefined;
    expect((await caughtUp()).gaps).toEqual([]);
    expect(await service.transfers()).toMatchObject([{ rawAmount: '1' }]);
  });

  it('leaves a gap too if it refuses old logs and blocks outright', async () => {
    const { chain, node, service, caughtUp } = await followModel();
    mineStrangers(chain, 500);
    await caughtUp();
    node.onCall = ({ params: [first] }, honest) =>
      /^0x.{1,3}$/.test(first?.fromBlock ?? first) && Number(first.fromBlock ?? first) < 200
        ? Promise.reject(new RpcError(4444, 'pruned history unavailable'))
        : honest();
    await service.watch('model', randomAddress(), { fromBlock: 30 });
    await service.run('chains/model/rescans', { fromBlock: 30 });
    await service.chainWhere('model', {
      status: 'UP',
      gaps: [{ fromBlock: 30, toBlock: 199, reason: expect.stringContaining('older blocks') }],
    });
  });
});

describe('a node that keeps the state of its newest blocks only', () => {
  // Nobody read the balance of an address that was registered late, while its block was new.
  it.each([
    { dialect: 'ethereum', ofLate: { status: 'CONFIRMED' } },
    { dialect: undefined, ofLate: { status: 'SEEN', hold: 'AWAITING_BALANCE' } },
  ])(
    'confirms coins far below them after a restart, and forgets what it kept (dialect: $dialect)',
    async ({ dialect, ofLate }) => {
      const { chain, node, service, wallet } = await followModel({
        height: 0,
        chain: { ...WITH_COIN, finality: 40, dialect },
      });
      node.stateWindow = 12;
      chain.mine(chain.coinPayment(wallet, 1));
      const late = randomAddress();
      chain.mine(chain.coinPayment(late, 2));
      for (let round = 0; round < 3; round++) {
        mineStrangers(chain, 8);
        await service.chainWhere('model', { scannedHeight: chain.height });
      }
      await service.watch('model', late);

      const restarted = await service.restart();
      chain.mineEmpty(40);
      await restarted.chainWhere('model', { confirmedHeight: chain.height - 39, gaps: [] });
      expect(await restarted.transfers()).toMatchObject([
        { address: wallet, asset: 'ETH', rawAmount: '1', status: 'CONFIRMED' },
        { address: late, asset: 'ETH', rawAmount: '2', ...ofLate },
      ]);
      const again = await restarted.restart();
      const confirmedOnes = () =>
        again.sql('SELECT 1 FROM decoded_blocks WHERE height <= $1', [chain.height - 39]);
      await until(async () => (await confirmedOnes()).length === 0);
    },
  );

  it('goes on with tokens after an outage, and the coin has a gap', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    node.stateWindow = 128;
    chain.mine(chain.coinPayment(wallet, 1), chain.payment(wallet, 2));
    mineStrangers(chain, 196);
    chain.mine(chain.coinPayment(wallet, 3));
    chain.mineEmpty(2);
    const reason = expect.stringContaining('this node keeps no state for block');
    expect((await caughtUp()).gaps).toMatchObject([{ fromBlock: 21, toBlock: 92, asset: 'ETH', reason }]);
    expect(await service.transfers('status=CONFIRMED')).toMatchObject([
      { rawAmount: '2' },
      { rawAmount: '3' },
    ]);
  });

  it('leaves no gap while it times out', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    node.onCall = ({ method }, honest) =>
      method.startsWith('debug_') ? Promise.reject(new RpcError(-32002, 'request timed out')) : honest();
    chain.mine(chain.coinPayment(wallet, 1));
    chain.mineEmpty(80);
    await service.chainWhere('model', { status: 'DOWN', gaps: [], scannedHeight: 20 });
    node.onCall = (_call, honest) => honest();
    await caughtUp();
    expect(await service.transfers()).toHaveLength(1);
  });
});
