import { inspect } from 'node:util';
import { base58 } from '@scure/base';
import { unlistedAsset } from '../../../src/domain';
import { Movements } from '../../../src/providers/solana/blocks/movements';
import { messageIn, parseTransaction } from '../../../src/providers/solana/node/wire';
import { outcomeOf } from '../../../src/providers/solana/transactions/solana-execution';
import { connect } from '../../contract/families';
import { CALL, readEntries, readPages } from '../../contract/reading';
import { started } from '../../support/cleanup';
import { describeWithRecordings, recording, recordingsIn } from '../../support/recordings';
import { RpcError } from '../../support/rpc-server';
import { inventedIn } from '../../support/shape';
import { type Mint, SOL, VmChain, WRAPPED_SOL } from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';

let chain: VmChain;
let node: VmNode;
let W: string;
let mint: Mint;
let deposit: string;

beforeEach(async () => {
  chain = new VmChain();
  const X = await chain.wallet(10n * SOL);
  W = (await chain.wallet()).address;
  mint = await chain.mint(X, 0);
  deposit = await chain.send(X, [chain.pay(X, W, SOL), ...(await chain.deposit(X, W, mint, 7n))]);
  chain.mine();
  chain.mine(200);
  node = await started(new VmNode(chain).listen());
});

const open = (more = {}) =>
  connect(
    node.chain({ assets: { SOL: { native: true }, T: { contract: mint.address, decimals: 6 } }, ...more }),
  );
const paidToW = async (range = { from: 1, to: chain.slot }) =>
  (await readEntries(open(), range))
    .filter(({ address }) => address === W)
    .map(({ amount }) => Number(amount));
const bendBlocks = (change: (block: any) => void) => {
  node.onCall = async ({ method, params }, honest) => {
    const answer = await honest();
    if (method === 'getBlock' && params[0] === 1) change(answer);
    return answer;
  };
};

describe('a Solana endpoint', () => {
  it('has a block read that it leaves out of its list, also at the end of a range', async () => {
    node.onCall = async ({ method }, honest) =>
      method === 'getBlocks' ? (await honest()).filter((slot: number) => slot !== 1) : honest();
    expect(await paidToW()).toEqual([1e9, 7]);
    expect(await paidToW({ from: 1, to: 50 })).toEqual([1e9, 7]);
  });

  it('gives no page for slots that no later block shows to be skipped', async () => {
    node.onCall = ({ method }, honest) => (method === 'getBlocks' ? [] : honest());
    await expect(paidToW({ from: 1, to: 50 })).rejects.toThrow('lists no block');
  });

  it.each<[string, (block: any) => void, RegExp]>([
    ['is not the parent of the next', (block) => (block.blockhash = W), /do not build on each other/],
    [
      'makes lamports out of nothing',
      ({ transactions }) => transactions[1].meta.postBalances[1]++,
      /does not add up/,
    ],
    ['lacks a balance', ({ transactions }) => transactions[1].meta.preBalances.pop(), /does not add up/],
    ['has a transaction with no status', ({ transactions }) => delete transactions[1].meta.err, /malformed/],
    ['lacks its transactions', (block) => delete block.transactions, /malformed/],
    [
      'has a transaction of a newer version',
      ({ transactions }) => (transactions[0].version = 2),
      /version above 1/,
    ],
  ])('is not believed when a block %s', async (_name, change, message) => {
    chain.blocks.at(-1)!.slot = 2;
    bendBlocks(change);
    await expect(paidToW()).rejects.toThrow(message);
  });

  it('leaves a gap where a block does not name the owners of token accounts', async () => {
    bendBlocks(({ transactions }) =>
      transactions
        .flatMap(({ meta }: any) => meta.postTokenBalances)
        .forEach((each: any) => delete each.owner),
    );
    const [page] = await readPages(open(), { from: 1, to: 1 });
    expect(page!.gaps).toMatchObject([{ fromBlock: 1, toBlock: 1, assetId: 1 }]);
    expect(page!.entries.map(({ asset }) => asset.symbol)).not.toContain('T');
  });

  it.each<[string, (transaction: any) => void]>([
    ['token balances', ({ meta }) => (meta.preTokenBalances = meta.postTokenBalances = null)],
    ['token balances from before it', ({ meta }) => delete meta.preTokenBalances],
    ['outcome', (transaction) => (transaction.meta = null)],
  ])(
    'leaves a gap where a transaction has no %s, unless another endpoint has them',
    async (_name, change) => {
      bendBlocks(({ transactions }) => change(transactions[1]));
      const [page] = await readPages(open(), { from: 1, to: 1 });
      expect(page!.gaps!.map(({ assetId }) => assetId)).toEqual([0, 1]);
      expect(page!.entries.filter(({ txHash }) => txHash === deposit)).toEqual([]);

      const other = await started(new VmNode(chain).listen());
      const [whole] = await readPages(open({ rpc: [node.url, other.url] }), { from: 1, to: 1 });
      expect([whole!.gaps, whole!.entries.filter(({ address }) => address === W).length]).toEqual([[], 2]);
    },
  );

  it("has an address's past read from the block where its index lacks an outcome, or else leaves a gap", async () => {
    const read = (...methods: string[]) => {
      node.onCall = async ({ method }, honest) => {
        const answer = await honest();
        if (methods.includes(method)) (answer.transactions?.[1] ?? answer).meta = null;
        return answer;
      };
      return readPages(open(), { from: 1, to: 1, address: W });
    };
    expect(await read('getTransaction')).toMatchObject([{ entries: { length: 2 }, gaps: [] }]);
    expect(await read('getTransaction', 'getBlock')).toMatchObject([
      { entries: [], gaps: Array(2).fill({ fromBlock: 1, toBlock: 1 }) },
    ]);
  });

  it('rules out no payment of a token by a transaction that names a token program and no token account', async () => {
    Object.assign(chain.blocks[1]!.transactions[1]!.meta, { preTokenBalances: [], postTokenBalances: [] });
    const { adapter, chain: config } = open();
    const inclusion = { txHash: deposit, blockHeight: 1, blockHash: null, replaces: null };
    const assets = config.assets.map((asset, id) => ({ ...asset, id }));
    expect(await adapter.transactions.examine(1, [inclusion], assets, CALL)).toMatchObject([
      { full: { completeAssets: ['SOL'] } },
    ]);
  });

  it('dates a block that has no time by the nearest one before it that has', async () => {
    const payer = await chain.wallet(9n * SOL);
    const timeMs = chain.blocks.at(-1)!.blockTime * 1000;
    chain.mine();
    await chain.send(payer, [chain.pay(payer, W, SOL)]);
    const slot = chain.mine();
    for (const block of chain.blocks.slice(-2)) Object.assign(block, { blockTime: null });
    for (const address of [undefined, W]) {
      const entries = await readEntries(open(), { from: slot, to: slot, address });
      expect(entries.find((entry) => entry.address === W)).toMatchObject({ blockTimeMs: timeMs });
    }
  });

  it('needs no token balances for a transaction that cannot have moved a token', async () => {
    const payer = await chain.wallet(9n * SOL);
    await chain.send(payer, [chain.pay(payer, W, SOL)]);
    const slot = chain.mine();
    Object.assign(chain.blocks.at(-1)!.transactions[0]!.meta, {
      preTokenBalances: null,
      postTokenBalances: null,
    });
    expect(await readPages(open(), { from: slot, to: slot })).toMatchObject([
      { entries: { length: 2 }, gaps: [] },
    ]);
  });

  it.each([null, ''])("has a deposit although its token's program is given as %j", async (programId) => {
    bendBlocks(({ transactions }) => {
      for (const balance of transactions[1].meta.postTokenBalances) balance.programId = programId;
    });
    expect(await paidToW()).toEqual([1e9, 7]);
  });

  describe('that names a later oldest block than it has', () => {
    beforeEach(() => {
      for (let count = 0; count < 3; count++) chain.mine();
      node.onCall = ({ method }, honest) => (method === 'getFirstAvailableBlock' ? chain.slot : honest());
    });

    it("is asked for an address's past, and for the blocks after many skipped slots", async () => {
      expect(await readEntries(open(), { from: 1, to: chain.slot, address: W })).toHaveLength(2);
      expect((await readPages(open(), { from: 2, to: chain.slot })).at(-1)!.to).toBe(chain.slot);
    });

    it('has pruned only the slots that it does not serve', async () => {
      node.oldestKept = 2;
      await expect(paidToW()).rejects.toMatchObject({ oldestHeight: 202 });
    });
  });

  it.each([
    ['lists', () => undefined],
    ['does not list', () => (node.view = () => chain.blocks.filter(({ slot }) => slot !== 202))],
  ])(
    'has lost an old block that it %s and does not serve, but is waited for with a new one',
    async (_name, bend) => {
      bend();
      node.onCall = ({ method, params }, honest) =>
        method === 'getBlock' && params[0] === 202
          ? Promise.reject(new RpcError(-32009, 'Missing'))
          : honest();
      const to = chain.mine();
      await expect(paidToW({ from: 1, to })).rejects.toThrow('lacks the block of slot 202');

      chain.mine(2000);
      const connection = open();
      const { ranges } = connection.adapter;
      const read = jest.spyOn(ranges, 'read');
      await expect(readPages(connection, { from: 1, to })).rejects.toMatchObject({ oldestHeight: 203 });
      expect(read.mock.calls.map(([{ from }]) => from)).toEqual([1, 2]);
    },
  );

  it('denies a watched transaction only on the word of its block, and not of its index', async () => {
    node.onCall = ({ method }, honest) => (method === 'getTransaction' ? null : honest());
    const { adapter, chain: config } = open();
    const inclusions = [deposit, 'never sent'].map((txHash) => ({
      txHash,
      blockHeight: 1,
      blockHash: null,
      replaces: null,
    }));
    const assets = config.assets.map((asset, id) => ({ ...asset, id }));
    expect(await adapter.transactions.examine(1, inclusions, assets, CALL)).toMatchObject([
      { kind: 'executed' },
      { kind: 'denied' },
    ]);
  });

  it('calls a transaction final by its slot where it gives no status', async () => {
    node.onCall = async ({ method }, honest) =>
      method === 'getSignatureStatuses' ? { ...(await honest()), value: [{ slot: 1 }] } : honest();
    const { results } = await open().adapter.transactions.lookUp(
      [{ txHash: deposit, sender: null, block: null }],
      CALL,
    );
    expect(results).toMatchObject([{ kind: 'mined', final: true }]);
  });

  it('lists a long history once and from its start, with no slot cut in two', async () => {
    const [template] = chain.blocks[1]!.transactions.slice(-1);
    const from = chain.slot + 1;
    for (let count = 0; count < 2400; count++) {
      if (count % 7 === 0) chain.mine();
      const signature = base58.encode(Buffer.from(String(count).padStart(64)));
      chain.blocks.at(-1)!.transactions.push({ ...template!, signatures: [signature] });
    }
    const entries = await readEntries(connect(node.chain()), { from, to: chain.slot, address: W });
    expect([entries.length, new Set(entries.map(({ txHash }) => txHash)).size]).toEqual([2400, 2400]);
    expect(node.callsTo('getSignaturesForAddress').length).toBeLessThan(24);
  });

  it('takes no empty page for the end of a history, if it may only mean that the node lacks where to go on', async () => {
    const [template] = chain.blocks[1]!.transactions.slice(-1);
    chain.blocks
      .at(-1)!
      .transactions.push(...['a', 'b'].map((signature) => ({ ...template!, signatures: [signature] })));
    node.mostSignatures = 2;
    node.onCall = ({ params }, honest) => (params[1]?.before ? [] : honest());
    await expect(readPages(open(), { from: 1, to: chain.slot, address: W })).rejects.toThrow(
      'where it left off',
    );
  });

  it('calls a transaction dead only on the word of its blocks, and not of its index', async () => {
    const lookUp = async (txHash: string, deadline = 1) =>
      (await open().adapter.transactions.lookUp([{ txHash, sender: null, block: null, deadline }], CALL))
        .results[0];
    node.onCall = async ({ method }, honest) =>
      method === 'getSignatureStatuses' ? { ...(await honest()), value: [null] } : honest();
    expect(await lookUp('never sent')).toMatchObject({ isDead: true });
    expect(await lookUp(deposit)).toMatchObject({ kind: 'mined', blockHeight: 1 });

    node.view = () => chain.blocks.filter(({ slot }) => slot !== 1);
    expect(await lookUp(deposit)).toEqual({ kind: 'inconclusive' });
    chain.blocks.at(-1)!.blockHeight = 5000;
    expect(await lookUp('never sent')).toEqual({ kind: 'absent', sent: null });
  });

  it('says so if it keeps no history, and calls no transaction dead whose blocks it has pruned', async () => {
    node.oldestKept = chain.slot;
    const query = { txHash: deposit, sender: null, block: null, deadline: 1 };
    expect((await open().adapter.transactions.lookUp([query], CALL)).results).toEqual([
      { kind: 'absent', sent: null },
    ]);
    await expect(readPages(open(), { from: 1, to: 5, address: W })).rejects.toThrow(
      `no slots before ${chain.slot}`,
    );

    node.onCall = ({ method }, honest) =>
      method === 'getBlock'
        ? Promise.reject(new RpcError(-32011, 'Transaction history is not available'))
        : honest();
    await expect(paidToW({ from: chain.slot, to: chain.slot })).rejects.toThrow(
      '--enable-rpc-transaction-history',
    );
  });

  it('is refused if a mint has other decimals, or is none', async () => {
    const probe = async (T: object) => (await open({ assets: { T } }).adapter.probe(CALL))[0];
    expect(await probe({ contract: mint.address, decimals: 9 })).toMatchObject({
      message: 'T has 6 decimals on the chain, not the configured 9.',
    });
    expect(await probe({ contract: W, decimals: 6 })).toMatchObject({ reason: 'unfit' });
  });

  it('cannot be given both SOL and wrapped SOL', () => {
    const assets = { SOL: { native: true }, WSOL: { contract: WRAPPED_SOL.address, decimals: 9 } };
    expect(() => open({ assets })).toThrow('one deposit would arrive twice');
  });
});

describeWithRecordings('Solana, as recorded', () => {
  /** Each wallet's gains and losses, as `address mint amount`. */
  async function linesOf(answer: any): Promise<string[]> {
    const transaction = parseTransaction(answer, 1);
    const mints = new Set([
      null,
      ...[...transaction.tokens.before, ...transaction.tokens.after].map((each) => each.mint),
    ]);
    const { entries } = await new Movements([...mints].map(unlistedAsset)).of({ slot: 1, transaction });
    return entries.map(
      ({ address, asset, direction, amount }) =>
        `${address} ${asset.contract ?? 'SOL'} ${direction === 'OUTBOUND' ? -amount : amount}`,
    );
  }
  const published = (name: string) => recording('solana/gem-core/expected.json')[name];
  const recorded = (name: string) => recording(`solana/gem-core/${name}.json`).result;

  it.each(['transfer_sol', 'transfer_sol_with_compute', 'usdc_transfer', 'usdc_transfer_fee_payer'])(
    'has both sides and the fee of %s',
    async (name) => {
      const { asset, from, to, value, fee } = published(name);
      expect(await linesOf(recorded(name))).toEqual(
        expect.arrayContaining([`${from} ${asset} -${value}`, `${to} ${asset} ${value}`]),
      );
      expect(String(parseTransaction(recorded(name), 1).fee)).toBe(fee);
    },
  );

  it.each(['swap_sol_to_token', 'swap_token_to_sol', 'swap_token_to_token', 'swap_okx_token_to_token'])(
    "has the tokens of %s at its signer's wallet",
    async (name) => {
      const { from_asset, from_value, to_asset, to_value } = published(name);
      const [signer] = recorded(name).transaction.message.accountKeys;
      const lines = await linesOf(recorded(name));
      if (from_asset !== 'SOL') expect(lines).toContain(`${signer} ${from_asset} -${from_value}`);
      // The publisher takes the fee off twice there.
      expect(lines).toContain(`${signer} ${to_asset} ${to_asset === 'SOL' ? 140_927_839 : to_value}`);
    },
  );

  it.each([
    ['transfer_sol', true],
    ['transfer_sol_with_compute', true],
    ['usdc_transfer', true],
    ['usdc_transfer_fee_payer', true],
    ['swap_sol_to_token', false],
    ['chainflip_vault_swap', false],
  ])('tells by the instructions of %s whether it only pays', async (name, paysOnly) => {
    const answer = recorded(name);
    const mined = { slot: 1, transaction: parseTransaction(answer, 1), message: messageIn(answer) };
    const { request } = await outcomeOf(mined, []);
    expect(request.expiresAfter).toBe(answer.transaction.message.recentBlockhash);
    expect(request.paysOnly !== undefined).toBe(paysOnly);
  });

  it('has what a vault was paid', async () => {
    const { from, value } = published('chainflip_vault_swap');
    expect(await linesOf(recorded('chainflip_vault_swap'))).toContain(`${from} SOL -${value}`);
  });

  it('gives the same for a block in both encodings, and nothing for a transaction that failed', async () => {
    const [plain, parsed] = recordingsIn('solana/solders', 'get_block').map((block) =>
      (block.result ?? block).transactions.map((each: any) =>
        inspect(parseTransaction(each, 1), { depth: null }),
      ),
    );
    expect([plain.length, parsed]).toEqual([25, plain]);

    const all = recordingsIn('solana/chainstorage', '.json').flatMap(({ transactions }) => transactions);
    const lines = await Promise.all(all.map(linesOf));
    expect(lines.filter((_each, index) => all[index].meta.err).flat()).toEqual([]);
    expect(lines.flat()).toContain('DxCsN4jatqeTW2pj6fR55TrNqoCcoo8UNAy8xosheeVf SOL 129112223');
  });

  it("reads mints' decimals, and warns of PYUSD's extensions and of none for USDC", async () => {
    const assets = { USDC: { contract: W, decimals: 6 }, PYUSD: { contract: mint.address, decimals: 6 } };
    node.onCall = ({ method, params }, honest) =>
      method === 'getAccountInfo' ? recorded(params[0] === W ? 'usdc_mint' : 'pyusd_mint') : honest();
    const { adapter, chain: config } = open({ assets });
    expect(await adapter.assetWarnings!(config.assets, CALL)).toEqual(
      ['permanent delegate', 'confidential transfers', 'transfer hook'].map((words) =>
        expect.stringMatching(`^PYUSD has .*${words}`),
      ),
    );
  });

  it("has every field that the stand-in's transactions, blocks, mints and lists have", async () => {
    const ask = async (method: string, ...params: unknown[]) =>
      (
        (await (
          await fetch(node.url, { method: 'POST', body: JSON.stringify({ id: 1, method, params }) })
        ).json()) as any
      ).result;
    const terms = { maxSupportedTransactionVersion: 1, limit: 10 };
    const ours = [
      await ask('getTransaction', deposit, terms),
      await ask('getBlock', 1, { transactionDetails: 'none' }),
      await ask('getAccountInfo', mint.address),
      await ask('getBlocks', 0, 5),
      await ask('getSignaturesForAddress', W, terms),
    ];
    const real = ['gem-core', 'solders', 'solnet'].flatMap((folder) =>
      recordingsIn(`solana/${folder}`, '.json').map((each) => each.result ?? each),
    );
    expect(inventedIn(ours, real)).toEqual([]);
  });
});
