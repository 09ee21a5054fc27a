import { Logger } from '@nestjs/common';
import { getAddress } from 'viem/utils';
import { Adapters } from '../../../src/providers';
import { randomAddress } from '../../../tools/devkit/anvil';
import { writeChains } from '../../../tools/devkit/service-process';
import { started } from '../../support/cleanup';
import { testDirectory } from '../../support/database';
import { FakeAlchemy } from '../../support/fake-alchemy';
import { loadConfig } from '../../support/families';
import { MODEL_TOKEN, ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { RpcError } from '../../support/rpc-server';
import { Service } from '../../support/service';

const COIN = { native: true, decimals: 18 };

function withNothingIndexed({ topics: [topic, from, to], data, ...log }: any): object {
  return { ...log, topics: [topic], data: `${from}${to.slice(2)}${data.slice(2)}` };
}

describe('logs that share an index', () => {
  it('are all stored, numbered apart, and alike by the follower and by a history', async () => {
    const { chain, node, service, wallet, address, caughtUp } = await followModel();
    node.bendLog = (log) => ({ ...log, logIndex: log.logIndex === '0x1' ? '0x0' : log.logIndex });
    const payments = [randomAddress(), wallet, wallet].flatMap(
      (to, nth) => chain.payment(to, nth + 1).payments,
    );
    chain.mine(chain.transaction(...payments));
    chain.mineEmpty(300);
    await caughtUp();
    const stored = await service.transfers();
    expect(stored).toMatchObject([
      { rawAmount: '3', eventIndex: 0 },
      { rawAmount: '2', eventIndex: 1_000_000 },
    ]);
    expect(await service.run(`addresses/${address.id}/sync`)).toMatchObject({
      eventsSeen: 2,
      eventsChanged: 0,
    });
    expect(await service.transfers()).toEqual(stored);
  });

  it.each<[string, number[], [string, number][]]>([
    [
      "through an address's history",
      [2, 3],
      [
        ['2', 0],
        ['3', 1],
      ],
    ],
    [
      'without the one that it took for a repeat',
      [3],
      [
        ['3', 0],
        ['2', 1_000_000],
      ],
    ],
  ])('are not stored again where 0.1.0 stored them %s', async (_name, known, expected) => {
    const { chain, node, service, wallet, address, caughtUp } = await followModel();
    const pay = (to: string, amount: number) => chain.payment(to, amount).payments;
    // At first the node lists only the logs that 0.1.0 saw, which gives the rows that it stored.
    const transaction = chain.transaction(...known.flatMap((amount) => pay(wallet, amount)));
    chain.mine(transaction);
    chain.mineEmpty(300);
    await caughtUp();

    transaction.payments = [...pay(randomAddress(), 1), ...pay(wallet, 2), ...pay(wallet, 3)];
    node.bendLog = (log) => ({ ...log, logIndex: log.logIndex === '0x1' ? '0x0' : log.logIndex });
    await service.run('chains/model/rescans', { fromBlock: 21, toBlock: 21 });
    await service.run(`addresses/${address.id}/sync`);
    const stored = await service.transfers();
    expect(stored.map(({ rawAmount, eventIndex }) => [rawAmount, eventIndex])).toEqual(expected);
  });

  it('are two payments if their receipt has both, though they are equal', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.bendLog = (log) => ({ ...log, logIndex: '0x0' });
    chain.mine(chain.transaction(...[5, 5].flatMap((amount) => chain.payment(wallet, amount).payments)));
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ eventIndex: 0 }, { eventIndex: 1_000_000 }]);
  });

  it('are all stored if their transactions share one too', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.bendLog = (log) => ({ ...log, transactionIndex: '0x0', logIndex: `0x${Number(log.logIndex) % 2}` });
    const twice = () =>
      chain.transaction(...[1, 2].flatMap((amount) => chain.payment(wallet, amount).payments));
    chain.mine(twice(), twice());
    await caughtUp();
    expect(await service.transfers()).toHaveLength(4);
  });
});

describe('the identifiers of a log', () => {
  it("may differ between the node's list and the receipt, and it is stored once", async () => {
    const { chain, node, service, wallet, address, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) => {
      const answer = await honest();
      return method === 'eth_getLogs' ? answer.map((log: object) => ({ ...log, logIndex: '0x9' })) : answer;
    };
    chain.mine(chain.payment(wallet, 7));
    chain.mineEmpty(300);
    await caughtUp();
    await service.run(`addresses/${address.id}/sync`);
    expect(await service.transfers()).toMatchObject([{ rawAmount: '7' }]);
  });

  it('may place its transaction twice in one block, and it is stored once', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) => {
      const answer = await honest();
      if (method !== 'eth_getLogs') return answer;
      return answer.flatMap((log: object) => [log, { ...log, transactionIndex: '0x1', logIndex: '0x1' }]);
    };
    chain.mine(chain.payment(wallet, 7));
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ rawAmount: '7', status: 'CONFIRMED' }]);
  });

  it('may name no transaction, and those of different blocks are different payments', async () => {
    const { chain, node, service, wallet, address, caughtUp } = await followModel();
    node.bendLog = (log) => ({ ...log, transactionHash: `0x${'0'.repeat(64)}` });
    for (const amount of [5, 5, 6]) chain.mine(chain.payment(wallet, amount));
    chain.mineEmpty(300);
    await caughtUp();
    const stored = await service.transfers();
    expect(stored).toMatchObject(['5', '5', '6'].map((rawAmount) => ({ rawAmount, status: 'CONFIRMED' })));
    expect(await service.run(`addresses/${address.id}/sync`)).toMatchObject({ eventsSeen: 3 });
    expect(await service.transfers()).toEqual(stored);
  });

  it('may be -1, written as an unsigned number', async () => {
    const { chain, node, wallet, service, caughtUp } = await followModel();
    const minusOne = `0x${'f'.repeat(16)}`;
    node.bendLog = (log) => ({ ...log, transactionIndex: minusOne, logIndex: minusOne });
    chain.mine(chain.payment(randomAddress(), 1), chain.payment(wallet, 7));
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ rawAmount: '7' }]);
  });
});

describe('a Transfer that indexes none of its arguments', () => {
  it('is stored by the follower', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.bendLog = withNothingIndexed;
    chain.mine(chain.payment(wallet, 7));
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ rawAmount: '7', eventIndex: 2_000_000 }]);
  });

  it.each(['evm', 'alchemy'])("is found in an address's past through %s", async (provider) => {
    const [chain, wallet] = [new ModelChain(5), randomAddress()];
    chain.mine(chain.payment(wallet, 7));
    chain.mine(chain.payment(randomAddress(), 1));
    chain.mineEmpty(300);
    const node = await started(new ModelNode(chain).listen());
    // The stranger's log stays as it is, under another contract, so that Alchemy's index has passed the payment.
    node.bendLog = (log) => (Number(log.data) === 7 ? withNothingIndexed(log) : { ...log, address: wallet });
    const url = provider === 'evm' ? node.url : (await started(new FakeAlchemy(node.url).listen())).rpcUrl;
    const service = await Service.start({ chains: { model: modelChainConfig([{ url }], { provider }) } });
    await service.watch('model', wallet, { fromBlock: 0 });
    await service.transfersBecome([{ rawAmount: '7', eventIndex: 2_000_000 }]);
  });
});

describe('a token that indexes its parties in only some logs', () => {
  afterEach(() => jest.restoreAllMocks());
  const bendSevens = (log: any) => (Number(log.data) === 7 ? withNothingIndexed(log) : log);

  it.each(['evm', 'alchemy'])("has all in an address's past, through %s", async (provider) => {
    const [chain, wallet] = [new ModelChain(5), randomAddress()];
    chain.mine(chain.payment(wallet, 7));
    chain.mineEmpty(300);
    const node = await started(new ModelNode(chain).listen());
    node.bendLog = bendSevens;
    const url = provider === 'evm' ? node.url : (await started(new FakeAlchemy(node.url).listen())).rpcUrl;
    const service = await Service.start({
      chains: { model: modelChainConfig([{ url }], { provider }) },
    });
    await service.chainWhere('model', { scannedHeight: chain.height });
    chain.mine(chain.payment(randomAddress(), 1));
    chain.mineEmpty(2);
    await service.chainWhere('model', { scannedHeight: chain.height });
    await service.watch('model', wallet, { fromBlock: 0 });
    await service.transfersBecome([{ rawAmount: '7' }]);
  });

  it('is warned of once if it was declared as indexed, and is no longer filtered', async () => {
    const warn = jest.spyOn(Logger.prototype, 'warn');
    const { chain, node, service, caughtUp } = await followModel({ chain: { indexedTokens: [MODEL_TOKEN] } });
    node.bendLog = bendSevens;
    const late = randomAddress();
    for (const amount of [7, 1, 7, 1]) chain.mine(chain.payment(late, amount));
    chain.mineEmpty(300);
    await caughtUp();
    expect(warn.mock.calls.filter(([text]) => String(text).includes('indexedTokens'))).toHaveLength(1);
    await service.watch('model', late, { fromBlock: 0 });
    await service.transfersBecome(['7', '1', '7', '1'].map((rawAmount) => ({ rawAmount })));
  });
});

describe("the logs of one address's past", () => {
  const usdc = '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48';

  async function openModel(settings: { network?: number }) {
    const [chain, wallets] = [new ModelChain(5), [randomAddress(), randomAddress()]];
    chain.mine(...wallets.map((wallet) => chain.payment(wallet, 1)));
    chain.mineEmpty(600);
    const node = await started(new ModelNode(chain).listen());
    node.chainId = settings.network ?? node.chainId;
    const service = await Service.start({ chains: { model: modelChainConfig([node], settings) } });
    await service.chainWhere('model', { scannedHeight: chain.height });
    const addresses = [];
    for (const wallet of wallets) addresses.push(await service.watch('model', wallet));
    for (const { id } of addresses) await service.run(`addresses/${id}/sync`, { fromBlock: 1 });
    const filters = node.callsTo('eth_getLogs').map(([filter]) => filter);
    return { service, filters: filters.filter(({ fromBlock }) => fromBlock === '0x1') };
  }

  it.each<[string, object, boolean]>([
    ['a declared token', { indexedTokens: [MODEL_TOKEN] }, true],
    ["a preset's token", { network: 1, assets: { T: { contract: usdc, decimals: 6 } } }, true],
    ['that contract on another network', { assets: { T: { contract: usdc, decimals: 6 } } }, false],
  ])('are filtered by the node only if that is known to be safe: %s', async (_name, settings, isFiltered) => {
    const { filters } = await openModel(settings);
    expect(new Set(filters.map(({ topics }) => topics.length > 1))).toEqual(new Set([isFiltered]));
  });

  it('serve the next address too if they are not filtered', async () => {
    const { service, filters } = await openModel({});
    expect(filters).toHaveLength(1);
    expect(await service.transfers()).toHaveLength(2);
  });
});

describe("a Transfer of an NFT's shape", () => {
  afterEach(() => jest.restoreAllMocks());

  it('is no deposit, and is warned of where it names a watched address', async () => {
    const warn = jest.spyOn(Logger.prototype, 'warn');
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.bendLog = (log) => ({ ...log, topics: [...log.topics, log.data], data: '0x' });
    const ours = chain.payment(wallet, 7);
    chain.mine(chain.payment(randomAddress(), 1), ours);
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toEqual([]);
    expect(warn.mock.calls.filter(([text]) => String(text).includes('NFT'))).toEqual([
      [expect.stringContaining(ours.hash)],
    ]);
  });
});

describe('a token without decimals()', () => {
  it('is refused in words that name checkDecimals, and is followed without that check', async () => {
    const node = await started(new ModelNode(new ModelChain(5)).listen());
    node.onCall = ({ method, params }, honest) =>
      method === 'eth_call' && params[0].to === MODEL_TOKEN
        ? Promise.reject(new RpcError(-32000, 'invalid opcode: INVALID'))
        : honest();
    const unchecked = { assets: { T: { contract: MODEL_TOKEN, decimals: 6, checkDecimals: false } } };
    const checking = await Service.start({ chains: { checked: modelChainConfig([node]) } });
    await checking.chainWhere('checked', { lastError: expect.stringContaining('checkDecimals: false') });
    const service = await checking.restart({ chains: { unchecked: modelChainConfig([node], unchecked) } });
    await service.chainWhere('unchecked', { status: 'UP' });

    const { readDecimals } = service.app.get(Adapters).followed('unchecked');
    const call = { signal: new AbortController().signal };
    expect([await readDecimals!(MODEL_TOKEN, call), await readDecimals!(randomAddress(), call)]).toEqual([
      null,
      6,
    ]);
  });
});

describe("a coin's own contract", () => {
  const polygon = { contract: `0x${'1010'.padStart(40, '0')}`, decimals: 18 };
  const celo = { contract: '0x471EcE3750Da237f93B8E339c536989b8978a438', decimals: 18 };

  it.each<[string, number, object, string]>([
    ['alone on Polygon', 137, { T: polygon }, 'native: true'],
    ['beside the coin on Polygon', 137, { T: polygon, COIN }, 'native: true'],
    ['alone on Celo', 42_220, { T: celo }, 'must list both'],
    ['left out on Celo', 42_220, { COIN }, 'must list both'],
  ])('is refused at start %s', async (_name, network, assets, message) => {
    const node = await started(new ModelNode(new ModelChain()).listen());
    await expect(
      Service.start({ chains: { model: modelChainConfig([node], { network, assets }) } }),
    ).rejects.toThrow(message);
  });

  it('can be disabled, since a stored asset cannot be removed', () => {
    const assets = { T: { ...polygon, enabled: false }, COIN };
    const chains = { polygon: { provider: 'evm', rpc: ['http://127.0.0.1:1'], network: 137, assets } };
    const config = loadConfig({ ASSET_SYNC_CONFIG: writeChains(testDirectory(), chains) });
    expect(config.chains.get('polygon')!.assets).toMatchObject([{ enabled: false }, { native: true }]);
  });
});

describe("an address with Rootstock's checksum", () => {
  it('is taken on that network, and on no other', async () => {
    const chain = new ModelChain(5);
    const [node, other] = [
      await started(new ModelNode(chain).listen()),
      await started(new ModelNode(chain).listen()),
    ];
    node.chainId = 30;
    const address = '0x5aaEB6053f3e94c9b9a09f33669435E7ef1bEAeD';
    const assets = { T: { contract: getAddress(`0x${'ab'.repeat(20)}`, 30), decimals: 6 } };
    const service = await Service.start({
      chains: {
        rootstock: modelChainConfig([node], { network: 30, assets }),
        other: modelChainConfig([other]),
      },
    });
    expect(await service.watch('rootstock', address)).toMatchObject({ address: address.toLowerCase() });
    await expect(service.watch('other', address)).rejects.toThrow('wrong checksum');
    await expect(service.watch('rootstock', address.replace('aa', 'aA'))).rejects.toThrow('wrong checksum');
  });
});
