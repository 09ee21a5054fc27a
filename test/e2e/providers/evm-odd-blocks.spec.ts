import { randomAddress } from '../../../tools/devkit/anvil';
import { MODEL_TOKEN } from '../../support/model-chain';
import { followModel } from '../../support/model-setup';

const WITH_COIN = {
  assets: { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } },
};
const ZERO = `0x${'0'.repeat(40)}`;

describe('an outsized block', () => {
  it.each([1, 300])('with too many logs is read from its receipts, %i blocks deep', async (depth) => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.maxLogs = 2;
    chain.mine(...[randomAddress(), randomAddress(), wallet].map((to) => chain.payment(to, 1)));
    chain.mineEmpty(depth + 1);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
  });

  it.each(['the node refuses', 'is beyond our bound'])(
    'whose trace %s is traced in parts',
    async (trouble) => {
      const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
      const { hash } = chain.mine(chain.coinPayment(randomAddress(), 1), chain.coinPayment(wallet, 2));
      if (trouble.includes('refuses')) node.maxTracedTransactions = 1;
      else {
        node.onRequest = ({ body }) =>
          body.includes('traceBlock') && body.includes(hash) ? { body: ' '.repeat(66 * 2 ** 20) } : undefined;
      }
      await caughtUp();
      chain.mineEmpty(2);
      await caughtUp();
      expect(await service.transfers()).toMatchObject([{ rawAmount: '2', status: 'CONFIRMED' }]);
    },
  );
});

describe('an answer that is no trace', () => {
  it('for every transaction makes the endpoint unfit for the coin', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    const result = { error: 'Not Yet Implemented' };
    node.onCall = async ({ method }, honest) => {
      if (method === 'debug_traceBlockByHash')
        return (await honest()).map((each: object) => ({ ...each, result }));
      return method === 'debug_traceTransaction' ? result : honest();
    };
    chain.mine(chain.coinPayment(wallet, 1));
    chain.mineEmpty(2);
    await service.chainWhere('model', { status: 'DOWN', lastError: expect.stringContaining('cannot trace') });
    node.onCall = (_call, honest) => honest();
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
  });

  it("for one stranger's transaction leaves a gap of that block for the coin alone", async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    const odd = chain.coinPayment(randomAddress(), 1);
    node.onCall = async ({ method, params: [first] }, honest) => {
      if (method !== 'debug_traceBlockByHash')
        return first === odd.hash && method.startsWith('debug') ? {} : honest();
      return (await honest()).map((each: any) => (each.txHash === odd.hash ? { ...each, result: {} } : each));
    };
    chain.mine(chain.coinPayment(wallet, 1));
    const { number } = chain.mine(odd, chain.payment(wallet, 2));
    chain.mine(chain.coinPayment(wallet, 3));
    chain.mineEmpty(2);
    expect((await caughtUp()).gaps).toMatchObject([
      { fromBlock: number, toBlock: number, asset: 'ETH', reason: expect.stringContaining(odd.hash) },
    ]);
    expect(await service.transfers('status=CONFIRMED')).toHaveLength(3);
  });
});

describe('the follower goes on', () => {
  it('past an untraced system transaction between zero addresses', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    const system = { hash: `0x${'5'.repeat(64)}`, type: '0x0', from: ZERO, to: ZERO, value: '0x0' };
    node.onCall = async ({ method, params }, honest) => {
      const answer = await honest();
      if (method === 'eth_getBlockByNumber' && params[1]) answer?.transactions.push(system);
      return answer;
    };
    chain.mine(chain.coinPayment(wallet, 1));
    chain.mineEmpty(2);
    expect((await caughtUp()).gaps).toEqual([]);
    expect(await service.transfers()).toHaveLength(1);
  });

  it('past null for logs, and finds in receipts what that hides', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? null : honest());
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(5);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
  });

  it('past heights that have no block, and reverts a transfer whose height has lost its block', async () => {
    const { chain, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    chain.rewind(1);
    for (let each = 0; each < 3; each++) chain.skipHeight();
    chain.mine(chain.payment(wallet, 2), chain.coinPayment(wallet, 3));
    await service.chainWhere('model', { scannedHeight: 24, confirmedHeight: 20, status: 'UP' });
    chain.mineEmpty(2);
    await caughtUp();
    await service.run('chains/model/rescans', { fromBlock: 21, toBlock: 22 });
    expect((await service.transfers()).map(({ status }) => status)).toEqual([
      'REVERTED',
      'CONFIRMED',
      'CONFIRMED',
    ]);
  });

  it('only once a missing block is there, if the next one names it as its parent', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    node.onCall = ({ method, params: [first] }, honest) =>
      method === 'eth_getBlockByNumber' && Number(first) === 21 ? null : honest();
    chain.mine(chain.coinPayment(wallet, 1));
    chain.mineEmpty(5);
    await service.chainWhere('model', { scannedHeight: 20, lastError: 'Provider lacks block 21.' });
    node.onCall = (_call, honest) => honest();
    await caughtUp();
    expect(await service.transfers()).toHaveLength(1);
  });
});

describe('a transaction that is listed in two blocks', () => {
  it.each([1, 300])('is confirmed once, and a rescan changes nothing, %i blocks apart', async (distance) => {
    const { chain, service, wallet, caughtUp } = await followModel();
    const transaction = chain.payment(wallet, 1);
    chain.mine(transaction);
    chain.mineEmpty(distance - 1);
    chain.mine(transaction);
    chain.mineEmpty(2);
    await caughtUp();
    const stored = await service.transfers();
    expect(stored.filter(({ confirmedAt }) => confirmedAt)).toMatchObject([
      { status: 'CONFIRMED', blockHeight: 21 },
    ]);
    expect(await service.run('chains/model/rescans', { fromBlock: 21 })).toMatchObject({ eventsChanged: 0 });
    expect(await service.transfers()).toEqual(stored);
  });
});
