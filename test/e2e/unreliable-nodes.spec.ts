import { toHex } from 'viem/utils';
import { randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import { cleanUpAfterSuite } from '../support/cleanup';
import { Devnet } from '../support/devnet';
import { followModel, morePolls } from '../support/model-setup';
import { RpcError } from '../support/rpc-server';
import type { Service } from '../support/service';

const blocksIn = ({ fromBlock, toBlock }: any) => Number(toBlock) - Number(fromBlock) + 1;

/** HTTP status, code and message of providers' refusals of a range, and one that nobody has sent yet. */
const REFUSALS: [number, number, string][] = [
  [200, -32602, 'exceed maximum block range 10'],
  [200, -32000, 'exceed max addresses or topics per search position'],
  [200, -32602, 'invalid argument 0: exceed max topics'],
  [200, 4444, 'pruned history unavailable'],
  [200, -32002, 'request timed out'],
  [200, -32003, 'response too large'],
  [200, -32602, 'query block range exceeds server limit, narrow your filter: 10'],
  [200, -32000, 'query returns too many logs, narrow your filter: 20000'],
  [200, -32602, 'query exceeds max block range 10'],
  [200, -32602, 'query exceeds max results 20000, retry with the range 1-2'],
  [200, -32008, 'Response is too big'],
  [
    400,
    -32600,
    'Under the Free tier plan, you can make eth_getLogs requests with up to a 10 block range. Based on your parameters, this block range should work: [0x1, 0xa]. Upgrade to PAYG for expanded block range.',
  ],
  [400, -32600, 'You can make eth_getLogs requests with up to a 500 block range.'],
  [400, -32602, 'Log response size exceeded. You can make eth_getLogs requests with up to a 2K block range'],
  [200, -32005, 'query returned more than 10000 results'],
  [200, -32602, 'range 11 exceeds limit of 10000'],
  [200, -32005, 'This query contains 6000 filters. The current limit is 5000.'],
  [413, -32614, 'eth_getLogs is limited to a 10,000 range'],
  [200, -32600, 'block range is too wide'],
  [200, -32000, 'maximum [from, to] blocks distance: 10000'],
  [200, -32047, "Invalid eth_getLogs request. 'fromBlock'-'toBlock' range too large. Max range: 800"],
  [200, -32000, 'exceed maximum block range: 5000'],
  [200, -32005, 'limit exceeded'],
  [503, -32011, 'no backend is currently healthy to serve traffic'],
  [200, -32000, 'Block range is too large'],
  [500, -32020, 'backend response too large'],
  [400, -32602, 'block range greater than 10 max'],
  [200, -32000, 'logs matched by query exceeds limit of 10000'],
  [200, -32701, 'exceed maximum block range: 50000'],
  [200, -32602, 'Block range limit exceeded.'],
  [200, -32005, 'please limit the query to at most 1000 blocks'],
  [200, -32005, 'Maximum allowed number of requested blocks is 1000'],
  [200, -32000, 'eth_getLogs is limited to a 1000 blocks range'],
  [400, 35, 'ranges over 10000 blocks are not supported on free plan'],
  [200, -32000, 'requested too many blocks from 1 to 12, maximum is set to 2048'],
  [418, 7, 'the teapot is too small'],
];

describe('a real node behind an unreliable front', () => {
  let net: Devnet;
  let service: Service;
  let address: any;

  cleanUpAfterSuite();
  beforeAll(async () => {
    net = await Devnet.start();
    service = await net.serve();
  });
  beforeEach(async () => {
    address = await service.watch('dev', randomAddress());
  });
  afterEach(() => {
    net.proxy.onCall = (_call, honest) => honest();
  });

  /** Lets the chain run ahead of the follower, with one deposit in the middle. */
  async function mineBehindItsBack(blocks: number): Promise<void> {
    await service.patch('chains/dev', { enabled: false });
    await net.anvil.mine(blocks / 2);
    await net.pay(address.address, 5);
    await net.anvil.mine(blocks / 2);
    await service.patch('chains/dev', { enabled: true });
  }

  async function expectDeposit(): Promise<void> {
    await net.finalize(service);
    expect(await service.transfers(`addressId=${address.id}`)).toMatchObject([
      { rawAmount: '5', status: 'CONFIRMED' },
    ]);
  }

  it.each(['[]', 'an error'])(
    'loses nothing to a backend that lags and answers a range with %s',
    async (manner) => {
      const staleHead = await net.anvil.height();
      let staleAnswers = 6;
      net.proxy.onCall = ({ method, params: [filter] }, honest) => {
        if (method !== 'eth_getLogs' || Number(filter.toBlock) <= staleHead || staleAnswers-- <= 0)
          return honest();
        if (filter.blockHash) throw new RpcError(-32000, 'unknown block');
        if (manner === '[]') return [];
        throw new RpcError(-32602, 'block range extends beyond current head block');
      };
      await net.pay(address.address, 5);
      await expectDeposit();
      expect(staleAnswers).toBeLessThan(6);
    },
  );

  it('catches up 500 blocks under a limit of 10, and widens the range again afterwards', async () => {
    net.proxy.onCall = ({ method, params: [filter] }, honest) => {
      if (method === 'eth_getLogs' && blocksIn(filter) > 10) throw new RpcError(-32602, 'too wide');
      return honest();
    };
    await mineBehindItsBack(500);
    await expectDeposit();

    net.proxy.onCall = (_call, honest) => honest();
    net.proxy.calls.length = 0;
    await service.run('chains/dev/rescans', { fromBlock: 0 });
    expect(
      Math.max(...net.proxy.callsTo('eth_getLogs').map(([filter]) => blocksIn(filter) || 0)),
    ).toBeGreaterThanOrEqual(64);
  });

  it('keeps its cursor and says why when even one block is refused', async () => {
    const { scannedHeight } = await service.get('chains/dev');
    net.proxy.onCall = ({ method }, honest) =>
      method === 'eth_getLogs' ? Promise.reject(new RpcError(-32005, 'limit exceeded')) : honest();
    await mineBehindItsBack(20);
    await service.chainWhere('dev', {
      status: 'DOWN',
      scannedHeight,
      lastError: expect.stringMatching(/cannot be read.*eth_getLogs \(code -32005\)/),
    });
    net.proxy.onCall = (_call, honest) => honest();
    await expectDeposit();
  });

  it.each([
    ['15 blocks of 10', 15, 10],
    ['one block of 150', 1, 150],
  ])('reads %s again when every answer is cut to 100 logs', async (_name, blocks, each) => {
    net.proxy.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? (await honest()).slice(0, 100) : honest();
    await service.run('chains/dev/rescans', { fromBlock: 0 });
    await service.patch('chains/dev', { enabled: false });
    for (let block = 0; block < blocks; block++)
      await net.call('logPayments', [Array(each).fill(address.address), 1n]);
    await net.anvil.mine(2);
    await service.patch('chains/dev', { enabled: true });
    await net.finalize(service);
    expect(await service.transfers(`addressId=${address.id}&status=CONFIRMED`)).toHaveLength(150);
  });
});

describe('a node that refuses ranges', () => {
  it('is read to the end, however it words the refusal', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    for (const [status, code, message] of REFUSALS) {
      let refused = 0;
      node.onCall = ({ method, params: [filter] }, honest) => {
        // The first wide range is refused whatever the last refusal has narrowed it to.
        if (method === 'eth_getLogs' && blocksIn(filter) > (refused === 0 ? 1 : 10) && ++refused)
          throw new RpcError(code, message, status);
        return honest();
      };
      chain.mineEmpty(20);
      chain.mine(chain.payment(wallet, 1));
      chain.mineEmpty(20);
      await caughtUp();
      expect([message, refused > 0]).toEqual([message, true]);
    }
    expect(await service.transfers('status=CONFIRMED')).toHaveLength(REFUSALS.length);
  });
});

describe('answers that contradict the request or each other', () => {
  it.each<[string, (log: any) => object, string]>([
    ['another block hash', (log) => ({ ...log, blockHash: `0x${'ab'.repeat(32)}` }), 'two versions'],
    ['a block outside the range', (log) => ({ ...log, blockNumber: toHex(3) }), 'not asked for'],
    ['another contract', (log) => ({ ...log, address: randomAddress() }), 'not asked for'],
    ['the mark of a removed log', (log) => ({ ...log, removed: true }), 'not asked for'],
    ['a missing field', (log) => ({ ...log, transactionHash: null }), 'malformed logs'],
  ])('are not stored: a log with %s', async (_name, falsify, message) => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? (await honest()).map(falsify) : honest();
    chain.mine(chain.payment(wallet, 1));
    await service.chainWhere('model', { scannedHeight: 20, lastError: expect.stringContaining(message) });
    expect(await service.transfers()).toEqual([]);
    node.onCall = (_call, honest) => honest();
    await caughtUp();
    expect(await service.transfers()).toHaveLength(1);
  });

  it('do not double a log that is listed twice', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? [...(await honest()), ...(await honest())] : honest();
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    expect(await service.transfers()).toHaveLength(1);
  });

  it('do not hide a deposit behind logs from a dead fork', async () => {
    const { chain, node, service, wallet } = await followModel({ chain: { finality: 1 } });
    const before = chain.blocks;
    node.view = () => before;
    chain.mine(chain.payment(randomAddress(), 1));
    const deadFork = chain.rewind(1);
    chain.mine(chain.payment(wallet, 2));
    chain.mine(chain.payment(randomAddress(), 3));
    let deadAnswers = 1;
    node.view = ({ method, params: [filter] }) =>
      method === 'eth_getLogs' && !filter.blockHash && deadAnswers-- > 0 ? deadFork : chain.blocks;
    await service.chainWhere('model', { confirmedHeight: chain.height });
    expect(await service.transfers()).toMatchObject([{ rawAmount: '2' }]);
  });

  it('do not revert a stored transfer by leaving it out', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
  });
});

describe('batches', () => {
  const failure = { error: { code: -32000, message: 'try again' } };
  it.each<[string, (replies: any[]) => unknown]>([
    ['come back in any order', (replies) => replies.reverse()],
    [
      'fail in part',
      (replies) => replies.map((reply, index) => (index % 2 ? { id: reply.id, ...failure } : reply)),
    ],
    ['lose items', (replies) => replies.slice(1)],
    ['are limited in size', (replies) => (replies.length > 3 ? failure : replies)],
    ['are not supported', () => failure],
  ])('may %s', async (_name, onBatch) => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    Object.assign(node, { onBatch, timestampsInLogs: false });
    const heights = [1, 2, 3, 4, 5, 6, 7, 8].map(
      (amount) => chain.mine(chain.payment(wallet, amount)).number,
    );
    chain.mineEmpty(5);
    await caughtUp();
    expect((await service.transfers()).map(({ blockTime }) => Date.parse(blockTime))).toEqual(
      heights.map((height) => (1_700_000_000 + 12 * height) * 1000),
    );
  });
});

describe('a request that is too much for the node', () => {
  it.each(['times out', 'is throttled', "exceeds a plan's quota"])(
    'is made smaller if it %s',
    async (trouble) => {
      const { chain, node, service, wallet, caughtUp } = await followModel({
        env: { ASSET_SYNC_PROVIDER_TIMEOUT: '500ms' },
      });
      if (trouble.includes('quota')) {
        node.onCall = ({ method, params: [filter] }, honest) =>
          method === 'eth_getLogs' && blocksIn(filter) > 5
            ? Promise.reject(new RpcError(-32000, trouble))
            : honest();
      } else {
        node.onRequest = ({ body }) =>
          JSON.parse(body).length > 5 ? (trouble === 'times out' ? 'hang' : { status: 429 }) : undefined;
      }
      chain.mine(chain.payment(wallet, 1));
      chain.mineEmpty(20);
      await caughtUp();
      expect(await service.transfers()).toHaveLength(1);
    },
  );
});

describe('several endpoints', () => {
  it.each(['fails', 'throttles', 'hangs', 'lags', 'moves to another network'])(
    'take over from one that %s',
    async (trouble) => {
      const {
        chain,
        nodes: [first],
        service,
        wallet,
        caughtUp,
      } = await followModel({ endpoints: 2, env: { ASSET_SYNC_PROVIDER_TIMEOUT: '1s' } });
      const stale = chain.blocks;
      if (trouble === 'lags') first!.view = () => stale;
      else if (trouble.includes('network')) first!.chainId = 1;
      else
        first!.onRequest = () => (trouble === 'hangs' ? 'hang' : { status: trouble === 'fails' ? 502 : 429 });
      if (trouble !== 'lags')
        await until(async () => (await service.get('/health')).details.model.endpoints[0].up === false);

      first!.calls.length = 0;
      chain.mine(chain.payment(wallet, 1));
      chain.mineEmpty(2);
      await caughtUp();
      expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
      expect(first!.callsTo('eth_getLogs')).toEqual([]);
    },
  );

  it('give the work back to the first when it has recovered', async () => {
    const {
      nodes: [first, second],
    } = await followModel({ endpoints: 2 });
    first!.onRequest = () => ({ status: 502 });
    await morePolls(second!);
    first!.onRequest = () => undefined;
    await morePolls(first!);
    expect(first!.callsTo('eth_chainId').length).toBeGreaterThan(1);
  });
});
