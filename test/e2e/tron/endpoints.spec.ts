import { decodeTransaction } from '../../../src/providers/tron/blocks/transaction';
import { bodySchema, receiptSchema } from '../../../src/providers/tron/node/wire';
import { sentOf } from '../../../src/providers/tron/transactions/tron-execution';
import { addressOf, hexOf } from '../../../src/providers/tron/tron-spelling';
import { connect } from '../../contract/families';
import { CALL, readEntries, readPages } from '../../contract/reading';
import { started } from '../../support/cleanup';
import { describeWithRecordings, recording, recordingsIn } from '../../support/recordings';
import { inventedIn } from '../../support/shape';
import { frame, transferLog, tronAddress, TronChain, USDT } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';

const [W, X, CONTRACT] = [tronAddress('customer'), tronAddress('stranger'), tronAddress('contract')];

let chain: TronChain;
let node: TronNode;
let payout: string;

beforeEach(async () => {
  chain = new TronChain();
  const transaction = chain.call(X, CONTRACT, { frames: [frame(CONTRACT, W, 90n)], fee: 5n });
  payout = transaction.id;
  chain.mine(transaction, chain.usdt(X, W, 7n), chain.trx(X, W, 2n));
  chain.mineEmpty(3);
  node = await started(new TronNode(chain).listen());
});

const probe = async (more = {}) => (await connect(node.chain(more)).adapter.probe(CALL))[0];
const paidToW = async (more = {}) =>
  (await readEntries(connect(node.chain(more)), { from: 1, to: 1, address: W })).map(({ amount }) =>
    Number(amount),
  );
const unfit = (words: string) => ({ reason: 'unfit', message: expect.stringContaining(words) });

describe('a Tron endpoint', () => {
  it('that keeps no internal transactions is refused for TRX, unless traces are off', async () => {
    expect(await paidToW()).toEqual([90, 7, 2]);
    node.savesInternal = false;
    expect(await probe()).toMatchObject(unfit('vm.saveInternalTx'));
    expect(await probe({ assets: { USDT: { contract: USDT, decimals: 6 } } })).toBe(chain.height);
    expect(await paidToW({ traces: false })).toEqual([7, 2]);
  });

  it('shows on a quiet network that it keeps them by a transaction that the operator names', async () => {
    chain.mineEmpty(40);
    expect(await probe()).toMatchObject(unfit('tracedTransaction'));
    expect(await probe({ tracedTransaction: payout })).toBe(chain.height);
  });

  it('leaves a gap for TRX where only an old block lacks them, unless another endpoint has them', async () => {
    const [logs, frames] = [
      [transferLog(CONTRACT, W, 1n)],
      [frame(CONTRACT, USDT, 0n), frame(CONTRACT, W, 4n)],
    ];
    const { height } = chain.mine(chain.call(X, CONTRACT, { logs, frames }));
    chain.mineEmpty(3);
    node.onCall = ({ body }, honest) => (
      body.num === height && delete honest[0].internal_transactions,
      honest
    );
    const read = (...rpc: string[]) =>
      readPages(connect(node.chain({ tracedTransaction: payout, rpc })), {
        from: height,
        to: height,
        address: W,
      });
    expect(await read(node.url)).toMatchObject([
      { entries: [{ asset: { symbol: 'USDT' } }], gaps: [{ fromBlock: height, assetId: 1 }] },
    ]);
    const other = await started(new TronNode(chain).listen());
    expect(await read(node.url, other.url)).toMatchObject([{ entries: { length: 2 }, gaps: [] }]);
  });

  it('leaves a gap for TRX in calls from before it began to keep them, and none in later calls', async () => {
    chain.mine(chain.call(X, CONTRACT, { frames: [frame(CONTRACT, X, 1n)] }));
    const { height: later } = chain.mine(chain.call(X, CONTRACT));
    chain.mineEmpty(5);
    chain.mine(chain.call(X, CONTRACT, { frames: [frame(CONTRACT, X, 1n)] }));
    node.onCall = ({ body }, honest) => (body.num === 1 && delete honest[0].internal_transactions, honest);
    const gapsAt = async (from: number) =>
      (await readPages(connect(node.chain()), { from, to: from }))[0]!.gaps;
    expect(await gapsAt(1)).toMatchObject([{ fromBlock: 1, assetId: 1 }]);
    expect(await gapsAt(later)).toEqual([]);
  });

  it('denies what a contract sent only in blocks from after it began to keep them', async () => {
    const [early] = await readEntries(connect(node.chain()), { from: 1, to: 1, address: W });
    chain.mine(chain.call(X, CONTRACT, { frames: [frame(CONTRACT, X, 1n)] }));
    const quiet = chain.call(X, CONTRACT);
    const { height: blockHeight, id: blockHash } = chain.mine(quiet);
    chain.mineEmpty(5);
    chain.mine(chain.call(X, CONTRACT, { frames: [frame(CONTRACT, X, 1n)] }));
    node.onCall = (_call, honest) => {
      for (const receipt of [honest].flat()) if (receipt.id === payout) delete receipt.internal_transactions;
      return honest;
    };
    const { adapter } = connect(node.chain());
    await adapter.probe(CALL);
    const assets = [early!.asset];
    const questions = [early!, { txHash: quiet.id, blockHeight, blockHash }].map((placement) => ({
      ...placement,
      listings: [{ movement: early!, listedBy: [2] }],
    }));
    expect(
      await adapter.checkers.ask(1, true, CALL, (checker) =>
        checker.quickCheck({ questions, assets, anchor: null }, CALL),
      ),
    ).toMatchObject([{ isTraced: false }, { isTraced: true }]);
  });

  it('leaves a gap for just the old blocks that have no receipts, unless another endpoint has them', async () => {
    for (let count = 0; count < 60; count++) chain.mine(chain.trx(X, W, 1n));
    node.hasReceipts = (height) => height !== 7 && (height < 10 || height > 29);
    const other = await started(new TronNode(chain).listen());
    const read = async (...rpc: string[]) => {
      const pages = await readPages(connect(node.chain({ traces: false, rpc })), {
        from: 5,
        to: 34,
        address: W,
      });
      const gaps = pages.flatMap((page) => page.gaps!).filter(({ assetId }) => assetId === 0);
      return [
        pages.flatMap((page) => page.entries).length,
        ...gaps.map((gap) => [gap.fromBlock, gap.toBlock]),
      ];
    };
    expect(await read(node.url)).toEqual([9, [7, 7], [10, 29]]);
    expect(await read(node.url, other.url)).toEqual([30]);
  });

  it.each<[string, (height: number) => boolean, number]>([
    ['of a block that has only just become solid', (height) => height !== 60, 60],
    ['of all blocks since long ago', (height) => height < 10, 10],
  ])('is waited for while it lacks the receipts %s', async (_name, hasReceipts, from) => {
    for (let count = 0; count < 60; count++) chain.mine(chain.trx(X, W, 1n));
    node.hasReceipts = hasReceipts;
    await expect(readPages(connect(node.chain({ traces: false })), { from, to: from })).rejects.toThrow(
      `lacks the receipts of block ${from}`,
    );
  });

  it('gives no page for a block that comes without the transactions that its header counts on', async () => {
    node.onCall = (_call, honest) => (delete honest.block?.[0].transactions, honest);
    await expect(paidToW({ traces: false })).rejects.toThrow('without its transactions');
  });

  it('has not told a balance of zero by an answer that is no account', async () => {
    node.onCall = ({ path }, honest) => (path.endsWith('getaccount') ? { message: 'Try later' } : honest);
    const { adapter, chain: config } = connect(node.chain());
    const query = { address: W, asset: { ...config.assets[1]!, id: 1 } };
    await expect(adapter.balances.read([query], undefined, CALL)).rejects.toThrow('malformed account');
  });

  it.each<[string, (receipts: any[]) => unknown]>([
    ['are missing', () => []],
    ['are unknown', () => ({})],
    ['lack one', (receipts) => receipts.slice(1)],
    ['list one twice', (receipts) => [receipts[0], ...receipts.slice(0, -1)]],
    [
      'are of another block at that height',
      (receipts) => receipts.map((each) => ({ ...each, blockTimeStamp: 5 })),
    ],
  ])('gives no page if the receipts %s', async (_name, bend) => {
    node.onCall = ({ path }, honest) => (path.endsWith('byblocknum') ? bend(honest) : honest);
    await expect(paidToW({ traces: false })).rejects.toThrow(/receipts/);
  });

  it("is asked for a block's receipts once, although the follower reads it at the head twice", async () => {
    const connection = connect(node.chain({ traces: false }));
    const range = { from: 1, to: 1, purpose: { kind: 'head', decoded: {} as any } as const };
    expect(await readEntries(connection, range)).toHaveLength((await readEntries(connection, range)).length);
    expect(node.calls.filter(({ path }) => path.endsWith('byblocknum'))).toHaveLength(1);
  });

  it('is not believed if a receipt and its transaction differ on success', async () => {
    node.onCall = ({ path }, honest) => (
      path.endsWith('byblocknum') && (honest[1].result = 'FAILED'),
      honest
    );
    await expect(paidToW()).rejects.toMatchObject({ kind: 'bad_data' });
  });

  it('leaves a gap where a listed token logs a Transfer that names nobody', async () => {
    const log: any = transferLog(X, W, 1n);
    const { height } = chain.mine(
      chain.call(X, USDT, { logs: [{ ...log, topics: log.topics.slice(0, 1) }] }),
    );
    const [page] = await readPages(connect(node.chain()), { from: height, to: height });
    expect(page!.gaps).toMatchObject([{ fromBlock: height, reason: expect.stringContaining('USDT') }]);
  });

  it.each([
    [
      'an error under HTTP 200',
      { body: { Error: 'class java.lang.IllegalAccessException : lack of computing resources' } },
    ],
    ['403 that says so', { status: 403, body: { Error: 'The key exceeds the frequency limit(15)' } }],
    ['a bare 403', { status: 403 }],
  ])('is waited for when it throttles with %s', async (_name, reply) => {
    let requests = 0;
    node.onRequest = () => (++requests === 3 ? reply : undefined);
    expect(await paidToW()).toEqual([90, 7, 2]);
  });

  it('is left alone for as long as it says that the key is suspended', async () => {
    node.onRequest = () => ({
      status: 403,
      body: { Error: 'request rate exceeded, and the query server is suspended for 30 s' },
    });
    expect(await probe()).toMatchObject({ kind: 'throttled', retryAfterMs: 30_000 });
  });

  it('says which setting its node lacks', async () => {
    node.supportsConstant = false;
    expect(await probe()).toMatchObject(unfit('vm.supportConstant'));
    node.onRequest = () => ({ body: 'this API is closed because this node is a lite fullnode' });
    expect(await probe()).toMatchObject(unfit('openHistoryQueryWhenLiteFN'));
  });

  it('is asked for solidified blocks on the port that serves them', async () => {
    const solidity = await started(new TronNode(chain).listen());
    node.onRequest = ({ url }) => (url.pathname.startsWith('/walletsolidity') ? { status: 404 } : undefined);
    expect(await probe()).toMatchObject(unfit('solidityPorts'));
    expect(await probe({ solidityPorts: { [new URL(node.url).port]: new URL(solidity.url).port } })).toBe(
      chain.height,
    );
  });

  it.each<[string, () => void]>([
    [
      'it lacks only the receipt',
      () => (node.onCall = ({ path }, honest) => (path.endsWith('infobyid') ? {} : honest)),
    ],
    ['its head lags behind its solidified block', () => (node.view = () => chain.blocks.slice(0, 1))],
  ])('does not call a mined transaction dead if %s', async (_name, bend) => {
    chain.mineEmpty(3);
    const query = {
      txHash: payout,
      sender: null,
      block: null,
      deadline: chain.blocks[1]!.timeMs,
      startedAtMs: Date.now(),
    };
    bend();
    const { results } = await connect(node.chain({ traces: false })).adapter.transactions.lookUp(
      [query],
      CALL,
    );
    expect(results).toEqual([{ kind: 'inconclusive' }]);
  });

  it.each([2, 6])(
    'calls no block final while its head is stuck on a dead fork, %i blocks later',
    async (later) => {
      chain.mineEmpty(3);
      const deadFork = chain.blocks;
      node.view = () => deadFork;
      chain.rewind(3);
      chain.mineEmpty(later + 1);
      const { ranges, forks } = connect(node.chain({ traces: false })).adapter;
      await expect(forks!.finalHeights(await ranges.tip(null, CALL), CALL)).rejects.toThrow('another fork');
    },
  );

  it("does not deny a contract's TRX on an old receipt that shows no internal transactions", async () => {
    const old = chain.call(X, CONTRACT);
    const { height: blockHeight, id: blockHash } = chain.mine(old);
    chain.mineEmpty(3);
    const { adapter, chain: config } = connect(node.chain());
    const assets = config.assets.map((asset, id) => ({ ...asset, id }));
    const answers = await adapter.transactions.examine(
      1,
      [{ txHash: old.id, blockHeight, blockHash, replaces: null }],
      assets,
      CALL,
    );
    expect(answers).toMatchObject([{ basic: { completeAssets: ['USDT'] }, full: null }]);
  });

  it('does not call a transaction dead if it has pruned blocks that could hold it', async () => {
    const query = {
      txHash: payout,
      sender: null,
      block: null,
      deadline: chain.blocks[1]!.timeMs,
      startedAtMs: Date.now(),
    };
    node.oldestKept = 2;
    const { results } = await connect(node.chain({ traces: false })).adapter.transactions.lookUp(
      [query],
      CALL,
    );
    expect(results).toEqual([{ kind: 'absent', sent: null }]);
  });
});

describeWithRecordings("Tron's mainnet, as recorded", () => {
  const decode = (body: any, receipt: object = {}) =>
    decodeTransaction(
      bodySchema.parse(body),
      receiptSchema.parse({ id: body.txID, blockNumber: 1, blockTimeStamp: 1, ...receipt }),
    );
  const amountsOf = (body: any) => decode(body).moves.map(({ amount }) => String(amount));
  const MAINNET_USDT = 'TR7NHqjeKQxGTCi8q8ZY4pL8otSzgjLj6t';

  it('moves TRX in transfers, and none in staking, votes or TRC-10', () => {
    const expected = recording('tron/gem-core/expected.json');
    for (const [name, { type, value }] of Object.entries<any>(expected))
      expect([name, amountsOf(recording(`tron/gem-core/${name}.json`))]).toEqual([
        name,
        type === 'Transfer' && value ? [value] : [],
      ]);
    expect(amountsOf(recording('tron/metamask-snap/native-transfer.json'))).toEqual(['10000']);
    expect(amountsOf(recording('tron/metamask-snap/trc10-transfer.json'))).toEqual([]);

    const [body, receipt] = ['', '_receipt'].map((part) =>
      recording(`tron/gem-core/transaction_coin_transfer${part}.json`),
    );
    expect(String(decode(body, receipt).fee)).toBe('1100000');
  });

  it("gives the seven transfers of an account's history", () => {
    const ours = recording('tron/blockatlas/accounts_txs_response.json').data.flatMap((body: any) =>
      decode(body).moves.map(({ from, to, amount }) => [
        body.txID,
        addressOf(from!),
        addressOf(to!),
        String(amount),
      ]),
    );
    const published = recording('tron/blockatlas/txs_response.json');
    expect(ours).toEqual(published.map(({ id, from, to, metadata }: any) => [id, from, to, metadata.value]));
  });

  it('reads what a USDT call asks for, with or without the prefix in its word', () => {
    const asked = ['gem-core/transaction_token_transfer', 'metamask-snap/trc20-transfer'].map(
      (name) => sentOf(bodySchema.parse(recording(`tron/${name}.json`))).request.payment,
    );
    expect(asked).toMatchObject([
      {
        to: addressOf('6e2cf2878020b966786f01ab45ea1fcef6880092'),
        contract: MAINNET_USDT,
        rawAmount: '25000000',
      },
      {
        to: addressOf('2efffc7686e54ab669a1cdb1e2cc17cf4b4eca96'),
        contract: MAINNET_USDT,
        rawAmount: '10000',
      },
    ]);
  });

  it("finds a swap's three payments of TRX and two of USDT", () => {
    const receipt = recording('tron/metamask-snap/swap-transaction.json');
    const { moves, showsInternal } = decode(
      { ...recording('tron/metamask-snap/trc20-transfer.json'), txID: receipt.id },
      receipt,
    );
    const amountsIn = (contract: string | null) =>
      moves.filter((move) => move.contract === contract).map(({ amount }) => Number(amount));
    expect([amountsIn(null), amountsIn(hexOf(MAINNET_USDT).slice(2)), showsInternal]).toEqual([
      [87_500, 9_912_500, 9_912_500],
      [2_916_449, 2_916_449],
      true,
    ]);
  });

  it('tells balances', async () => {
    node.onCall = ({ path, body }, honest) => {
      if (path.endsWith('getaccount')) return recording('tron/gem-core/balance_coin.json');
      return body.parameter ? recording('tron/gem-core/balance_token.json') : honest;
    };
    const { adapter, chain: config } = connect(node.chain());
    const readings = await adapter.balances.read(
      config.assets.map((asset, id) => ({ address: W, asset: { ...asset, id } })),
      undefined,
      CALL,
    );
    expect(readings.map(({ amount }) => Number(amount))).toEqual([136_389_002, 2_928_601_454]);
  });

  it("has every field that the stand-in's transactions, receipts and calls have", async () => {
    const ask = async (method: string, body: object) =>
      (
        await fetch(`${node.url}/wallet/${method}`, { method: 'POST', body: JSON.stringify(body) })
      ).json() as any;
    const real = [...recordingsIn('tron/gem-core', '_'), ...recordingsIn('tron/metamask-snap', '-')];
    const ours = [
      ...(await ask('getblockbynum', { num: 1 })).transactions,
      ...(await ask('gettransactioninfobyblocknum', { num: 1 })),
      await ask('triggerconstantcontract', {
        contract_address: hexOf(USDT),
        function_selector: 'decimals()',
      }),
    ];
    expect(inventedIn(ours, real)).toEqual([]);
  });
});
