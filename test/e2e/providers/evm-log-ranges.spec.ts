import { randomAddress } from '../../../tools/devkit/anvil';
import { openAdapter } from '../../support/adapter-setup';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { blocksIn } from '../../support/log-filter';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { RpcError } from '../../support/rpc-server';
import type { Service } from '../../support/service';

/** How providers refuse a range of blocks: HTTP status, error code and message. The last one is made up. */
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

  /** Mines blocks, with one deposit in the middle, while the chain is disabled, so that the follower must catch up. */
  async function mineWhileDisabled(blocks: number): Promise<void> {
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
    await mineWhileDisabled(500);
    await expectDeposit();

    net.proxy.onCall = (_call, honest) => honest();
    net.proxy.calls.length = 0;
    await service.run('chains/dev/rescans', { fromBlock: 0 });
    expect(
      Math.max(...net.proxy.callsTo('eth_getLogs').map(([filter]) => blocksIn(filter) || 0)),
    ).toBeGreaterThanOrEqual(64);
  });

  it("keeps its cursor and says why when even one new block's logs and receipts are refused", async () => {
    net.proxy.onCall = ({ method }, honest) =>
      /Logs|Receipt/.test(method) ? Promise.reject(new RpcError(-32005, 'limit exceeded')) : honest();
    await mineWhileDisabled(20);
    const depositHeight = (await net.anvil.height()) - 10;
    await service.chainWhere('dev', {
      status: 'DOWN',
      scannedHeight: depositHeight - 1,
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
  it.each(REFUSALS)('is read to the end if it says HTTP %i, %i: %s', async (status, code, message) => {
    const [chain, wallet] = [new ModelChain(20), randomAddress()];
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(20);
    const node = await started(new ModelNode(chain).listen());
    let refused = 0;
    node.onCall = ({ method, params: [filter] }, honest) => {
      if (method === 'eth_getLogs' && blocksIn(filter) > 10 && ++refused)
        throw new RpcError(code, message, status);
      return honest();
    };

    const { read } = openAdapter(modelChainConfig([node]), [wallet]);
    const pages = [await read(1, chain.height)];
    while (pages.at(-1)!.to < chain.height) pages.push(await read(pages.at(-1)!.to + 1, chain.height));
    expect(refused).toBeGreaterThan(0);
    expect(pages.flatMap(({ gaps = [] }) => gaps)).toEqual([]);
    expect(pages.flatMap(({ entries }) => entries.filter(({ address }) => address === wallet))).toMatchObject(
      [{ blockHeight: 21, amount: 1n }],
    );
  });
});

describe("a busy token's page that ends in blocks which a backend may lack", () => {
  it('is asked for whole, and loses nothing if that backend answers it with []', async () => {
    const [chain, wallet] = [new ModelChain(20), randomAddress()];
    for (let block = 1; block <= 6; block++)
      chain.mine(
        ...Array.from({ length: 40 }, (_, nth) => chain.payment(nth === 7 ? wallet : randomAddress(), block)),
      );
    // Blocks up to 24 are now settled.
    chain.mineEmpty(254);
    const node = await started(new ModelNode(chain).listen());
    const { adapter, call, read } = openAdapter(modelChainConfig([node]), [wallet]);
    await adapter.ranges.tip(null, call);
    expect((await read(23, 26)).to).toBe(24);

    node.onCall = ({ method, params: [filter] }, honest) =>
      method === 'eth_getLogs' && Number(filter.toBlock) > 24 ? [] : honest();
    const { entries } = await read(23, 26);
    expect(entries.flatMap(({ address, amount }) => (address === wallet ? amount : []))).toEqual([
      3n,
      4n,
      5n,
      6n,
    ]);
  });
});
