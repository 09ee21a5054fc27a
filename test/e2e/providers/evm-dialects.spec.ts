import { toHex } from 'viem';
import { type Entry, groupBy } from '../../../src/domain';
import { dialectOf, NO_DIALECT } from '../../../src/providers/evm/dialects/dialects';
import { EVM_PRESETS } from '../../../src/providers/evm/evm-presets';
import { writeChains } from '../../../tools/devkit/service-process';
import { until } from '../../../tools/devkit/wait';
import { openAdapter } from '../../support/adapter-setup';
import { started } from '../../support/cleanup';
import { testDirectory } from '../../support/database';
import { loadConfig } from '../../support/families';
import { confirmedAmounts, rawBalances } from '../../support/reconciling';
import {
  blockHashAt,
  bridgeMintLog,
  logOf,
  type Script,
  SCRIPTED_HEIGHT,
  ScriptedNode,
  transferLog,
  txHashAt,
} from '../../support/scripted-node';
import { Service } from '../../support/service';

const at = (digits: string) => `0x${digits.padStart(40, '0')}`;
const [W, PAYER, OTHER, TOKEN] = ['a', 'b', 'c', 'd'].map((digit) => at(digit.repeat(40))) as [
  string,
  string,
  string,
  string,
];
const ZERO = at('');
const COIN = { native: true, decimals: 18 };
const UNKNOWN_NETWORK = 777;

interface Setup {
  fields?: ConstructorParameters<typeof ScriptedNode>[2];
  chain?: object;
}

async function open(network: number, scripts: Script[], { fields, chain }: Setup = {}) {
  const node = await started(new ScriptedNode(network, scripts, fields).listen());
  const settings = { provider: 'evm', rpc: [node.url], network, finality: 1, assets: { COIN }, ...chain };
  return { node, ...openAdapter(settings, [W]) };
}

/** What the scripted block did to W: its transfers as `[change, counterparty, eventIndex]`, and the changes by its fees. */
async function booksOf(...setup: Parameters<typeof open>) {
  const { adapter, call, read, assets } = await open(...setup);
  const { entries, postings = [], gaps = [] } = await read(SCRIPTED_HEIGHT, SCRIPTED_HEIGHT);
  expect(gaps).toEqual([]);
  const ofW = (all: Entry[]) => all.filter(({ address }) => address === W);
  const shown = (some: Entry[]) =>
    ofW(some).map(({ direction, amount, counterparty, eventIndex }) => [
      { INBOUND: 1, OUTBOUND: -1, SELF: 0 }[direction] * Number(amount),
      counterparty,
      eventIndex,
    ]);

  // A transfer is confirmed only if a check finds it too, in a transaction that took effect.
  for (const [txHash, listed] of groupBy(ofW(entries), (entry) => entry.txHash)) {
    const listings = listed.map((movement) => ({ movement, listedBy: [] }));
    const question = {
      txHash,
      blockHeight: SCRIPTED_HEIGHT,
      blockHash: blockHashAt(SCRIPTED_HEIGHT),
      listings,
    };
    const request = { questions: [question], assets, anchor: null };
    const [answer] = await adapter.checkers.ask(1, true, call, (checker, own) =>
      checker.fullCheck(request, own),
    );
    expect([shown(answer!.entries), answer!.succeeded]).toEqual([shown(listed), true]);
  }
  const fees = postings.filter(({ address, amount }) => address === W && amount !== 0n);
  return { transfers: shown(entries), fees: fees.map(({ amount }) => Number(amount)) };
}

function frame(from: string, to: string, value: number, more: object = {}) {
  return { type: 'CALL', from, to, value: toHex(value), ...more };
}

describe('zkSync', () => {
  const [BOOTLOADER, BASE_TOKEN] = [at('8001'), at('800a')];
  const moved = (from: string, to: string, amount: number) => transferLog(BASE_TOKEN, from, to, amount);
  const minted = (to: string, amount: number) => logOf(BASE_TOKEN, 'Mint(address,uint256)', [to], amount);
  const call = (from: string, to: string, value: number, more: object = {}) =>
    frame(from, to, value, { type: 'call', error: null, revertReason: null, ...more });

  /** The payer prepays 50,000 for gas, and is refunded 29,000. */
  function sent(
    from: string,
    to: string,
    value: number,
    { payer = from, pays = value, calls = [] as object[] } = {},
  ) {
    return {
      transaction: { from, to, value: toHex(value), type: '0x71' },
      receipt: { gasUsed: toHex(21_000) },
      logs: [
        moved(payer, BOOTLOADER, 50_000),
        ...(pays ? [moved(from, to, pays)] : []),
        moved(BOOTLOADER, payer, 29_000),
      ],
      trace: call(ZERO, BOOTLOADER, value, {
        calls: [call(payer, BOOTLOADER, 50_000), call(from, to, pays, { calls })],
      }),
    };
  }
  const fromL1 = (status: string, logs: Script['logs']): Script => ({
    transaction: { from: W, to: W, value: toHex(700), type: '0xff' },
    receipt: { status },
    logs,
  });
  const undone = sent(PAYER, OTHER, 0, {
    calls: [call(OTHER, OTHER, 0, { revertReason: 'Unknown revert reason', calls: [call(OTHER, W, 500)] })],
  });

  it.each<[string, Script[], unknown[], number[]]>([
    ['a step that reverted and was caught pays nothing', [undone], [], []],
    [
      'a prepayment and its refund are one fee',
      [sent(PAYER, W, 1_000_000), sent(W, OTHER, 900_000)],
      [
        [1_000_000, PAYER, 0],
        [-900_000, OTHER, 0],
      ],
      [-21_000],
    ],
    ['a paymaster spares the sender its fee', [sent(W, OTHER, 5, { payer: PAYER })], [[-5, OTHER, 0]], []],
    ['a paymaster pays the fee', [sent(PAYER, OTHER, 5, { payer: W })], [], [-21_000]],
    [
      "a proxy's delegated call is no second payment",
      [sent(PAYER, W, 5, { calls: [call(PAYER, W, 5)] })],
      [[5, PAYER, 0]],
      [],
    ],
    [
      'a deposit from L1 is minted, and leaves its payment the number 0',
      [fromL1('0x1', [minted(W, 700), moved(W, W, 700), minted(BOOTLOADER, 60), minted(W, 40)])],
      [
        [0, W, 0],
        [700, null, 1_000_000],
        [40, null, 1_000_001],
      ],
      [],
    ],
    [
      'a deposit from L1 that fails is minted to its refund address',
      [fromL1('0x0', [minted(BOOTLOADER, 60), minted(W, 740)])],
      [[740, null, 1_000_000]],
      [],
    ],
  ])('%s', async (_name, scripts, transfers, fees) => {
    expect(await booksOf(324, scripts)).toEqual({ transfers, fees });
  });

  it('confirms a deposit and its sweep with a quorum of 2, and no step that was undone', async () => {
    const scripts = [undone, sent(PAYER, W, 1_000_000), sent(W, OTHER, 900_000)];
    const nodes = await Promise.all([1, 2].map(() => started(new ScriptedNode(324, scripts).listen())));
    const rpc = nodes.map(({ url }) => url);
    const assets = { COIN: { ...COIN, fromBlock: 1 } };
    const service = await Service.start({
      chains: { era: { provider: 'evm', rpc, network: 324, finality: 1, quorum: 2, assets } },
    });
    await service.watch('era', W, { fromBlock: 1 });
    await until(async () => (await confirmedAmounts(service)).length === 2);
    expect((await confirmedAmounts(service)).sort()).toEqual(['1000000', '900000']);
    expect(await rawBalances(service)).toEqual({ [`${W} COIN`]: 79_000n });
  });

  it('credits no value that a smart account has ignored, even with traces: false', async () => {
    const books = await booksOf(324, [sent(PAYER, W, 500, { pays: 0 })], { chain: { traces: false } });
    expect(books.transfers).toEqual([]);
  });

  it('keeps the token that a failed transaction has paid to its paymaster', async () => {
    const failed = sent(W, OTHER, 0, { payer: PAYER });
    const script = {
      ...failed,
      receipt: { status: '0x0' },
      logs: [transferLog(TOKEN, W, PAYER, 3), ...failed.logs],
    };
    const chain = { assets: { T: { contract: TOKEN, decimals: 6 } } };
    expect((await booksOf(324, [script], { chain })).transfers).toEqual([[-3, PAYER, 0]]);
  });

  it('takes no receipt without logs for one that paid nothing', async () => {
    const { read } = await open(324, [{ ...sent(PAYER, W, 5), logs: [] }]);
    await expect(read(SCRIPTED_HEIGHT, SCRIPTED_HEIGHT)).rejects.toThrow('no usable receipt');
  });

  it("tells a watch of a Safe's failed call, with no payment and the sender's own fee", async () => {
    const script = sent(PAYER, OTHER, 0, { payer: W });
    const failure = logOf(OTHER, 'ExecutionFailure(bytes32,uint256)', [], 1, 0);
    const {
      adapter,
      call: own,
      assets,
    } = await open(324, [
      {
        ...script,
        transaction: { ...script.transaction, input: '0x6a761202' },
        receipt: { gasUsed: toHex(30_000) },
        logs: [...script.logs, failure],
      },
    ]);
    const inclusion = {
      txHash: txHashAt(0),
      blockHeight: SCRIPTED_HEIGHT,
      blockHash: blockHashAt(SCRIPTED_HEIGHT),
      replaces: null,
    };
    expect(await adapter.transactions.examine(1, [inclusion], assets, own)).toMatchObject([
      { full: { failure: "The Safe's call failed", payments: [] }, fee: { amount: '0' } },
    ]);
  });

  it('is recognised under an unknown chain id, whose coin is read once the dialect is named', async () => {
    const fields = { all: { l1BatchNumber: '0x1' } };
    const scripts = [sent(PAYER, W, 5)];
    await expect(booksOf(UNKNOWN_NETWORK, scripts, { fields, chain: { traces: false } })).rejects.toThrow(
      'Set dialect: zksync',
    );
    const books = await booksOf(UNKNOWN_NETWORK, scripts, { fields, chain: { dialect: 'zksync' } });
    expect(books.transfers).toEqual([[5, PAYER, 0]]);
  });
});

describe.each([
  ['Arbitrum', 42_161],
  ['an Orbit chain that has no dialect', UNKNOWN_NETWORK],
])('%s', (_name, network) => {
  const [ALIAS, ESCROW, FEES, TICKETS] = [PAYER, at('e5c'), at('fee'), at('6e')];
  const moved = (from: string | null, to: string | null, value: number) => ({
    from,
    to,
    value: toHex(value),
  });
  const bySystem = (from: string, to: string, value: number) => frame(from, to, value, { type: 'INVALID' });
  const around = (before: object[] = [], after: object[] = []) => ({
    beforeEVMTransfers: before,
    afterEVMTransfers: after,
  });

  it("counts a ticket's value once, and its refunds at submission and at redemption", async () => {
    const submission = {
      transaction: { from: ALIAS, to: TICKETS, type: '0x69' },
      trace: frame(ALIAS, TICKETS, 0, {
        ...around(),
        calls: [
          bySystem(ZERO, ALIAS, 1_000_000),
          bySystem(ALIAS, FEES, 50_000),
          bySystem(ALIAS, W, 250_000),
          bySystem(ALIAS, ESCROW, 700_000),
        ],
      }),
    };
    const redemption = {
      transaction: { from: ALIAS, to: W, value: toHex(700_000), type: '0x68' },
      trace: frame(ALIAS, W, 700_000, around([moved(ESCROW, ALIAS, 700_000)], [moved(FEES, W, 15_000)])),
    };
    expect(await booksOf(network, [submission, redemption])).toEqual({
      transfers: [[700_000, ALIAS, 0]],
      fees: [250_000, 15_000],
    });
  });

  it("credits the value of a cancelled ticket, and leaves the transaction's other numbers", async () => {
    const calls = [frame(OTHER, TICKETS, 0, { calls: [bySystem(ESCROW, W, 700)] }), frame(OTHER, W, 5)];
    const trace = frame(PAYER, OTHER, 0, { ...around(), calls });
    expect((await booksOf(network, [{ transaction: { from: PAYER, to: OTHER }, trace }])).transfers).toEqual([
      [5, OTHER, 0],
      [700, ESCROW, 1_000_000],
    ]);
  });

  it("credits a deposit from L1 once, from its sender's alias", async () => {
    const transaction = { from: ALIAS, to: W, value: toHex(9), type: '0x64' };
    const trace = frame(ALIAS, W, 9, around([moved(null, ALIAS, 9)]));
    expect(await booksOf(network, [{ transaction, trace }])).toEqual({
      transfers: [[9, ALIAS, 0]],
      fees: [],
    });
  });
});

describe.each([
  ['Base', 8453],
  ['an OP-stack chain that has no dialect', UNKNOWN_NETWORK],
])('%s', (_name, network) => {
  it('credits a mint before its payment, and charges the L1 fee', async () => {
    const scripts = [
      { transaction: { from: W, to: OTHER, value: '0x7', type: '0x7e', mint: '0x9' } },
      { transaction: { from: W, to: OTHER }, receipt: { l1Fee: '0x5' } },
    ];
    expect(await booksOf(network, scripts)).toEqual({
      transfers: [
        [9, null, 0],
        [-7, OTHER, 1],
      ],
      fees: [-30_005],
    });
  });
});

describe('a beacon withdrawal', () => {
  const fields = { scripted: { withdrawals: [{ address: W, amount: toHex(32) }] } };

  it.each<[string, number, object, unknown[]]>([
    ['pays the coin on Ethereum', 1, {}, [[32e9, null, 0]]],
    ['pays no coin on Gnosis', 100, {}, []],
    ['pays no coin where the dialect gnosis is named', UNKNOWN_NETWORK, { dialect: 'gnosis' }, []],
  ])('%s', async (_name, network, chain, transfers) => {
    expect((await booksOf(network, [], { fields, chain })).transfers).toEqual(transfers);
  });
});

describe("a mint of Gnosis's bridge", () => {
  const logs = [
    bridgeMintLog(W, 8),
    bridgeMintLog(W, 9, OTHER),
    bridgeMintLog(OTHER, 3),
    bridgeMintLog(W, 8),
  ];
  const affirming = { transaction: { from: PAYER, to: OTHER }, logs };
  const minted = [
    [8, null, 1_000_000],
    [8, null, 1_000_001],
  ];

  it.each<[string, Script, object, unknown[]]>([
    ['is a deposit, if the block reward contract logs it', affirming, {}, minted],
    ['needs no trace', affirming, { traces: false }, minted],
    ['is none in a transaction that failed', { ...affirming, receipt: { status: '0x0' } }, {}, []],
    [
      'shifts no number of a payment beside it',
      { transaction: { from: PAYER, to: W, value: '0x2' }, logs },
      {},
      [[2, PAYER, 0], ...minted],
    ],
  ])('%s', async (_name, script, chain, transfers) => {
    expect((await booksOf(100, [script], { chain })).transfers).toEqual(transfers);
  });

  it.each([
    ['may have one', `0x${'f'.repeat(512)}`, 1],
    ['has none', `0x${'0'.repeat(512)}`, 0],
  ])("costs a call only if the block's bloom says so, as when it %s", async (_name, logsBloom, calls) => {
    const { node, read } = await open(100, [affirming], { fields: { all: { logsBloom } } });
    await read(SCRIPTED_HEIGHT - 1, SCRIPTED_HEIGHT + 1);
    expect(node.callsTo('eth_getBlockReceipts')).toHaveLength(calls);
  });

  it('is not passed over where a receipt leaves its logs out', async () => {
    const { read } = await open(100, [{ ...affirming, receipt: { logs: null, logsBloom: '0x10' } }]);
    const outcome = await read(SCRIPTED_HEIGHT, SCRIPTED_HEIGHT).then(
      ({ gaps }) => gaps?.[0]?.reason,
      String,
    );
    expect(outcome).toContain('receipts in an unknown form');
  });
});

describe('Polygon', () => {
  const COIN_CONTRACT = at('1010');
  const deposit = (contract: string, amount: number) =>
    logOf(contract, 'Deposit(address,address,uint256,uint256,uint256)', [TOKEN, W], amount, 0, amount);

  it('credits the coins that a state sync bridges, and charges the whole fee of a payment', async () => {
    const tip = logOf(
      COIN_CONTRACT,
      'LogFeeTransfer(address,address,address,uint256,uint256,uint256,uint256,uint256)',
      [COIN_CONTRACT, W, OTHER],
      100,
      0,
      0,
      0,
      0,
    );
    const scripts = [
      { transaction: { from: W, to: OTHER, value: '0x2' }, logs: [tip] },
      {
        transaction: { from: ZERO, to: ZERO, type: '0x7f' },
        logs: [deposit(COIN_CONTRACT, 8), deposit(OTHER, 9)],
        trace: null,
      },
    ];
    expect(await booksOf(137, scripts)).toEqual({
      transfers: [
        [-2, OTHER, 0],
        [8, COIN_CONTRACT, 0],
      ],
      fees: [-30_000],
    });
  });

  it.each<[string, object[], unknown[]]>([
    ['by its receipt where its trace is empty', [], [[8, COIN_CONTRACT, 0]]],
    [
      'by its trace where that shows more',
      [frame(COIN_CONTRACT, W, 8), frame(OTHER, W, 3)],
      [
        [8, COIN_CONTRACT, 0],
        [3, OTHER, 1],
      ],
    ],
  ])('reads a state sync %s', async (_name, calls, transfers) => {
    const script = {
      transaction: { from: ZERO, to: ZERO, type: '0x7f' },
      logs: [deposit(COIN_CONTRACT, 8)],
      trace: frame(ZERO, ZERO, 0, { calls }),
    };
    expect((await booksOf(137, [script])).transfers).toEqual(transfers);
  });
});

describe('a fee that is paid in a token on Celo', () => {
  const CELO = { contract: '0x471ece3750da237f93b8e339c536989b8978a438', decimals: 6 };
  const chain = { assets: { COIN, CELO, USDC: { contract: TOKEN, decimals: 6 } } };
  const paying = (status: string, logs: Script['logs'] = []) => ({
    transaction: { from: W, to: TOKEN, type: '0x7b', feeCurrency: OTHER },
    receipt: { status },
    logs: [
      transferLog(TOKEN, W, ZERO, 50),
      ...logs,
      transferLog(TOKEN, ZERO, W, 50),
      transferLog(TOKEN, W, OTHER, 20),
    ],
  });

  it('brings no deposit by its reserve, and costs no coin', async () => {
    expect(await booksOf(42_220, [paying('0x1', [transferLog(TOKEN, W, PAYER, 900)])], { chain })).toEqual({
      transfers: [
        [-900, PAYER, 1],
        [-20, OTHER, 3],
      ],
      fees: [],
    });
  });

  it.each([
    ['cUSD', ZERO],
    ['USDT', at('ce106a5')],
  ])('brings no deposit by the unused part that %s returns, and hides no mint', async (_name, keeper) => {
    const logs = [
      transferLog(TOKEN, W, keeper, 50),
      transferLog(TOKEN, ZERO, W, 7),
      transferLog(TOKEN, keeper, OTHER, 20),
      transferLog(TOKEN, keeper, W, 30),
    ];
    expect((await booksOf(42_220, [{ ...paying('0x1'), logs }], { chain })).transfers).toEqual([
      [-20, keeper, 0],
      [7, ZERO, 1],
    ]);
  });

  it('is paid though the transaction fails', async () => {
    expect((await booksOf(42_220, [paying('0x0')], { chain })).transfers).toEqual([[-20, OTHER, 2]]);
  });
});

it("bears out a coin that a forwarder on Celo passes on through the coin's token", async () => {
  const CELO = '0x471ece3750da237f93b8e339c536989b8978a438';
  const script = {
    transaction: { from: PAYER, to: OTHER },
    trace: frame(PAYER, OTHER, 0, { calls: [frame(OTHER, W, 500)] }),
    logs: [transferLog(CELO, W, PAYER, 500)],
  };
  const chain = { assets: { COIN, CELO: { contract: CELO, decimals: 6 } } };
  const { node, adapter, call, assets } = await open(42_220, [script], { chain });
  node.onCall = ({ method }, honest) => (method === 'eth_getBalance' ? '0x0' : honest());
  const question = {
    address: W,
    blockHeight: SCRIPTED_HEIGHT,
    blockHash: blockHashAt(SCRIPTED_HEIGHT),
    inflows: [{ txHash: txHashAt(0), amount: 500n }],
  };
  const request = { coin: assets[0]!, questions: [question], decoded: undefined, isNew: false };
  expect(await adapter.balanceChecker!.ask(1, request, call)).toMatchObject([{ atLeast: 500n }]);
});

describe('Avalanche', () => {
  const AVAX = '21e67317cbc4be2aeb00677ad6462778a8f52274b9d605df2591b23027a87dff';
  const number = (value: number, size: number) => toHex(value, { size }).slice(2);
  const list = (...items: string[]) => number(items.length, 4) + items.join('');
  const filler = (size: number) => 'ee'.repeat(size);
  const ofW = (amount: number, asset = AVAX) => W.slice(2) + number(amount, 8) + asset;
  const atomic = (type: number, inputs: string, outputs: string) =>
    number(type, 4) + number(1, 4) + filler(64) + inputs + outputs + list(number(9, 4) + list(filler(65)));
  const spent = filler(36) + AVAX + number(5, 4) + number(6, 8) + list(number(0, 4));
  const imported = atomic(0, list(spent), list(ofW(5), ofW(7, filler(32))));
  const exported = atomic(
    1,
    list(ofW(2) + number(0, 8)),
    list(AVAX + number(7, 4) + filler(20) + list(filler(20))),
  );
  const withExtraData = (data: string) => ({
    fields: { all: { blockExtraData: '0x' }, scripted: { blockExtraData: `0x0000${data}` } },
  });

  it.each<[string, string, unknown[]]>([
    [
      'an import of AVAX is a deposit, and an export leaves the balance',
      list(imported, exported),
      [
        [5e9, null, 0],
        [-2e9, null, 1],
      ],
    ],
    ['an old block has one export, and no list', exported, [[-2e9, null, 0]]],
  ])('%s', async (_name, data, transfers) => {
    expect((await booksOf(43_114, [], withExtraData(data))).transfers).toEqual(transfers);
  });

  it('makes a gap of an import that is cut off', async () => {
    const { read } = await open(43_114, [], withExtraData(list(imported).slice(0, -2)));
    const { gaps } = await read(SCRIPTED_HEIGHT, SCRIPTED_HEIGHT);
    expect(gaps).toMatchObject([
      { fromBlock: SCRIPTED_HEIGHT, reason: expect.stringContaining('an unknown form') },
    ]);
  });
});

describe('the chains file', () => {
  const token = (contract: string) => ({ T: { contract, decimals: 18 } });
  const load = (network: number, more: object) => {
    const chains = {
      chain: { provider: 'evm', rpc: ['http://127.0.0.1:1'], network, assets: { COIN }, ...more },
    };
    return loadConfig({ ASSET_SYNC_CONFIG: writeChains(testDirectory(), chains) }).chains.get('chain')!;
  };

  it.each<[string, number, object, string]>([
    ["zkSync's mirror of the coin, alone", 324, { assets: token(at('800a')) }, 'with native: true'],
    ['that mirror beside the coin', 324, { assets: { COIN, ...token(at('800a')) } }, 'with native: true'],
    [
      'that mirror on an unknown network',
      UNKNOWN_NETWORK,
      { assets: token(at('800a')) },
      'with native: true',
    ],
    ["EIP-7708's mirror", 1, { assets: token(`0x${'e'.padStart(40, 'f')}`) }, 'with native: true'],
    [
      "the OP stack's old token of the coin",
      10,
      { assets: token(`0x${'dead'.repeat(9)}0000`) },
      'with native: true',
    ],
    [
      "Arbitrum's coin without traces",
      42_161,
      { traces: false },
      'Remove traces: false, or list only tokens',
    ],
    [
      'the same by a named dialect',
      UNKNOWN_NETWORK,
      { dialect: 'arbitrum', traces: false },
      'Remove traces: false',
    ],
    ['a dialect that contradicts the chain id', 100, { dialect: 'ethereum' }, 'known to be gnosis'],
    [
      'a dialect that does not exist',
      UNKNOWN_NETWORK,
      { dialect: 'optimism' },
      'must be one of ethereum, op-stack',
    ],
  ])('may not list %s', (_name, network, more, advice) => {
    expect(() => load(network, more)).toThrow(advice);
  });

  it("may list Arbitrum's tokens without traces, and name the dialect that is known", () => {
    expect(load(42_161, { dialect: 'arbitrum', traces: false, assets: token(TOKEN) }).assets).toHaveLength(1);
  });

  it("needs no dialect for a preset's network", () => {
    expect(Object.values(EVM_PRESETS).filter(({ network }) => dialectOf({ network }) === NO_DIALECT)).toEqual(
      [],
    );
  });
});
