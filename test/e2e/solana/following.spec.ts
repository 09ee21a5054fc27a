import { getCreateAccountInstruction } from '@solana-program/system';
import * as token from '@solana-program/token-2022';
import { until } from '../../../tools/devkit/wait';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { differencesOf, reconcile } from '../../support/reconciling';
import { RpcError } from '../../support/rpc-server';
import { Service } from '../../support/service';
import {
  accountOf,
  type Mint,
  SOL,
  TOKEN,
  VmChain,
  type Wallet,
  WRAPPED_SOL,
} from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';
import { startWatch } from '../../support/watch-setup';

const MILLION = 1_000_000n;

let chain: VmChain;
let nodes: VmNode[];
let service: Service;
let X: Wallet;
let [T, FREE, TAXED]: Mint[] = [];

/** The tests of the enclosing suite share one service, and each has wallets of its own. */
function followWith(endpoints: number) {
  cleanUpAfterSuite();
  beforeAll(async () => {
    chain = new VmChain();
    X = await chain.wallet(20_000_000n * SOL);
    [T, FREE, TAXED] = [await chain.mint(X), await chain.mint(X, 0), await chain.mint(X, 100)];
    chain.mine();
    nodes = await Promise.all(Array.from({ length: endpoints }, () => started(new VmNode(chain).listen())));
    const tokens = Object.entries({ T, FREE, TAXED }).map(([symbol, mint]) => [
      symbol,
      { contract: mint.address, decimals: 6 },
    ]);
    const assets = { SOL: { native: true }, ...Object.fromEntries(tokens) };
    service = await Service.start({
      env: { WATCHED_TX_TTL_SECS: '1' },
      chains: { sol: nodes[0]!.chain({ assets, rpc: nodes.map(({ url }) => url) }) },
    });
    await service.chainWhere('sol', { status: 'UP' });
  });
  afterEach(beHonest);
}

function beHonest() {
  for (const node of nodes) node.onCall = (_call, honest) => honest();
}

function lackTokenBalances(node: VmNode) {
  node.onCall = async (_call, honest) => {
    const answer = await honest();
    for (const { meta } of [answer ?? {}, ...(answer?.transactions ?? [])])
      if (meta) meta.preTokenBalances = meta.postTokenBalances = null;
    return answer;
  };
}

async function register() {
  const wallet = await chain.wallet();
  return { wallet, ...(await service.watch('sol', wallet.address)) };
}

async function mine(skipped = 0) {
  const slot = chain.mine(skipped);
  await service.chainWhere('sol', { confirmedHeight: slot });
  return slot;
}

const at = ({ id }: { id: string }) => `addressId=${id}`;
const linesOf = async (owner: { id: string }) =>
  (await service.transfers(at(owner))).map((each) => `${each.direction} ${each.amount} ${each.asset}`).sort();

describe('a Solana chain', () => {
  followWith(1);

  it('has SOL from each version of transaction, exactly, none from one that failed, and each block read once', async () => {
    const owner = await register();
    for (const [version, amount] of [
      ['legacy', 10_000_000n * SOL + 1n],
      [0, 2n * SOL],
      [1, SOL],
    ] as const)
      await chain.send(X, [chain.pay(X, owner.address, amount)], version);
    await chain.send(X, [
      chain.pay(X, owner.address, 5n * SOL),
      chain.pay(X, owner.address, 99_000_000n * SOL),
    ]);
    const slot = await mine(3);

    expect(await linesOf(owner)).toEqual(
      ['1', '10000000.000000001', '2'].map((amount) => `INBOUND ${amount} SOL`),
    );
    for (const transfer of await service.transfers(at(owner)))
      expect(transfer).toMatchObject({
        status: 'CONFIRMED',
        blockHeight: slot,
        eventIndex: 0,
        counterparty: X.address,
        initiator: X.address,
      });
    expect(
      nodes[0]!
        .callsTo('getBlock')
        .map(([asked]) => asked)
        .filter((asked) => asked > slot - 4),
    ).toEqual([slot]);
  });

  it("has a customer's first token deposit, and one that does not name the customer, and no rent", async () => {
    const owner = await register();
    await chain.send(X, await chain.deposit(X, owner.address, T, 25n * MILLION));
    await chain.send(X, [await chain.payTokens(X, await accountOf(owner.address, T), T, 5n * MILLION)]);
    await mine();
    expect(await linesOf(owner)).toEqual(['INBOUND 25 T', 'INBOUND 5 T']);
  });

  it('has what arrives of Token-2022, which is less where it takes a fee', async () => {
    const owner = await register();
    for (const mint of [FREE, TAXED])
      await chain.send(X, await chain.deposit(X, owner.address, mint, MILLION));
    await mine();
    expect(await linesOf(owner)).toEqual(['INBOUND 0.99 TAXED', 'INBOUND 1 FREE']);
  });

  it('credits neither rent nor wrapped SOL that returns to a wallet, and counts each once', async () => {
    const owner = await register();
    const { wallet } = owner;
    const [account, wrapped] = [
      await accountOf(wallet.address, T),
      await accountOf(wallet.address, WRAPPED_SOL),
    ];
    await chain.send(X, [
      await chain.openAccount(X, wallet.address, T),
      await chain.openAccount(X, wallet.address, WRAPPED_SOL),
    ]);
    await chain.send(X, [
      chain.pay(X, wrapped, SOL),
      token.getSyncNativeInstruction({ account: wrapped }, { programAddress: TOKEN }),
    ]);
    await mine();
    expect(await linesOf(owner)).toEqual([]);

    const close = (each: typeof account, authority: Wallet) =>
      token.getCloseAccountInstruction(
        { account: each, destination: wallet.address, owner: authority },
        { programAddress: TOKEN },
      );
    await chain.send(X, [close(wrapped, wallet)]);
    const authorityType = token.AuthorityType.CloseAccount;
    await chain.send(X, [
      token.getSetAuthorityInstruction(
        { owned: account, owner: wallet, authorityType, newAuthority: X.address },
        { programAddress: TOKEN },
      ),
    ]);
    await chain.send(X, [close(account, X)]);
    await mine();
    const gains = (await service.transfers(at(owner))).map((each) => `${each.rawAmount} ${each.purpose}`);
    expect(gains.sort()).toEqual([`${SOL + chain.rentOf(165)} DEPOSIT`, `${chain.rentOf(165)} INTERNAL`]);
    expect(await service.all(`deposits?accountId=${owner.accountId}`)).toMatchObject([
      { reason: 'OWN_FUNDS' },
    ]);
  });

  it('credits no tokens in another account of the owner, and shows them when the hash is explained', async () => {
    const [owner, newAccount] = [await register(), await chain.wallet()];
    const txHash = await chain.send(X, [
      getCreateAccountInstruction({
        payer: X,
        newAccount,
        space: 165,
        lamports: chain.rentOf(165),
        programAddress: TOKEN,
      }),
      token.getInitializeAccount3Instruction(
        { account: newAccount.address, mint: T.address, owner: owner.address },
        { programAddress: TOKEN },
      ),
      await chain.payTokens(X, newAccount.address, T, 7n * MILLION),
    ]);
    await mine();
    const movements = [{ to: owner.address, amount: '7', asset: 'T', verdict: 'NOT_CREDITABLE' }];
    expect((await service.get(`transactions/${txHash}`)).items).toMatchObject([
      { state: 'MINED', movements },
    ]);
    await service.request('POST', `transactions/${txHash}/recover`, { chainId: 'sol' });
    expect(await linesOf(owner)).toEqual([]);

    const watch = await startWatch(
      service,
      txHash,
      { expect: { to: owner.address, asset: 'T', amount: '7' } },
      'sol',
    );
    await watch.becomes({ status: 'CONFIRMED', paid: null });
  });

  it('books the fee where it was paid, and takes whoever paid an asset for its initiator', async () => {
    const [owner, hot, tank] = [await register(), await register(), await register()];
    const { address: other } = await chain.wallet();
    await chain.send(X, [
      chain.pay(X, hot.address, 9n * SOL),
      chain.pay(X, tank.address, SOL),
      ...(await chain.deposit(X, hot.address, TAXED, 100n * MILLION)),
    ]);
    for (const [payer, amount] of [
      [hot.wallet, 2n * SOL],
      [X, 3n * SOL],
    ] as const)
      await chain.send(tank.wallet, [chain.pay(payer, owner.address, amount), chain.pay(payer, other, SOL)]);
    await chain.send(tank.wallet, [
      await chain.openAccount(tank.wallet, owner.address, TAXED),
      await chain.payTokens(hot.wallet, await accountOf(owner.address, TAXED), TAXED, 10n * MILLION),
    ]);
    await mine();
    const initiators = (await service.transfers(at(owner))).map((each) => `${each.amount} ${each.initiator}`);
    expect(initiators.sort()).toEqual([`2 ${hot.address}`, `3 ${X.address}`, `9.9 ${hot.address}`]);
    expect(await service.all('fees')).toMatchObject(Array(3).fill({ address: tank.address }));
  });

  it('names the payer as the initiator, although the payee signs too, or another wallet gets its wrapped SOL back', async () => {
    const [owner, other] = [await register(), await register()];
    const wrapped = await accountOf(other.address, WRAPPED_SOL);
    const authorityType = token.AuthorityType.CloseAccount;
    await chain.send(X, [
      await chain.openAccount(X, other.address, WRAPPED_SOL),
      chain.pay(X, wrapped, SOL),
      token.getSetAuthorityInstruction(
        { owned: wrapped, owner: other.wallet, authorityType, newAuthority: X.address },
        { programAddress: TOKEN },
      ),
    ]);
    await chain.send(X, [
      chain.pay(X, owner.address, 2n * SOL),
      token.getCloseAccountInstruction(
        { account: wrapped, destination: other.wallet.address, owner: X },
        { programAddress: TOKEN },
      ),
    ]);
    await chain.send(owner.wallet, [chain.pay(X, owner.address, SOL)]);
    await mine();
    expect(await service.transfers(at(owner))).toMatchObject(Array(2).fill({ initiator: X.address }));
    expect(await service.transfers(at(other))).toMatchObject([{ initiator: other.address }]);
  });

  it('refuses to register a token account or a mint, singly or in bulk, and registers nothing while it cannot ask', async () => {
    const { id: accountId } = await service.post('accounts');
    const [account, { address }] = [await accountOf(X.address, T), await chain.wallet()];
    const single = (each: string) =>
      service.request('POST', `accounts/${accountId}/addresses`, { chainId: 'sol', address: each });
    expect(await single(account)).toMatchObject({
      status: 400,
      body: { errors: [{ message: expect.stringContaining('token account') }] },
    });
    const addresses = [address, FREE.address, 'typo'].map((each) => ({
      accountId,
      chainId: 'sol',
      address: each,
    }));
    expect((await service.request('POST', 'addresses/bulk', { addresses })).body.errors).toMatchObject([
      { field: 'addresses[1].address' },
      { field: 'addresses[2].address' },
    ]);

    nodes[0]!.onCall = ({ method }, honest) =>
      method === 'getMultipleAccounts' ? Promise.reject(new RpcError(-32603, 'Internal error')) : honest();
    expect(await single(address)).toMatchObject({ status: 503 });
  });

  it.each([-32004, -32007, -32009, null])(
    'does not take a block that the node denies with %s for a skipped slot',
    async (code) => {
      const owner = await register();
      await chain.send(X, [chain.pay(X, owner.address, SOL)]);
      const before = chain.slot;
      let denials = 0;
      nodes[0]!.onCall = async ({ method, params }, honest) => {
        if (method === 'getBlocks') return (await honest()).filter((slot: number) => slot !== before + 2);
        if (method !== 'getBlock' || params[0] !== before + 2) return honest();
        denials++;
        return code && Promise.reject(new RpcError(code, 'Slot was skipped, or missing'));
      };
      chain.mine(1);
      chain.mine();
      await until(() => denials > 1);
      await service.chainWhere('sol', { confirmedHeight: before });

      beHonest();
      await mine();
      expect(await linesOf(owner)).toEqual(['INBOUND 1 SOL']);
    },
  );

  it('stops at a transaction of an unknown version, and says why', async () => {
    await chain.send(X, [chain.pay(X, X.address, 1n)]);
    const before = chain.slot;
    const slot = chain.mine();
    const [transaction] = chain.blocks.at(-1)!.transactions;
    transaction!.version = 2;
    const lastError = expect.stringContaining(`Slot ${slot} holds a transaction of a version above 1`);
    await service.chainWhere('sol', { status: 'DOWN', confirmedHeight: before, lastError });
    transaction!.version = 1;
    await mine();
  });

  it("reads an address's past from its signatures and its token accounts', and a rescan doubles none of it", async () => {
    const { address } = await chain.wallet();
    await chain.send(X, [chain.pay(X, address, SOL), await chain.openAccount(X, address, T)]);
    const fromBlock = chain.mine();
    await chain.send(X, [await chain.payTokens(X, await accountOf(address, T), T, 3n * MILLION)]);
    await mine(5);
    const blocksBefore = nodes[0]!.callsTo('getBlock').length;

    const owner = await service.watch('sol', address, { fromBlock });
    await service.transfersBecome(
      [
        { amount: '1', asset: 'SOL' },
        { amount: '3', asset: 'T' },
      ],
      at(owner),
    );
    expect(nodes[0]!.callsTo('getBlock')).toHaveLength(blocksBefore);

    const before = await service.transfers();
    expect(await service.run('chains/sol/rescans', { fromBlock: 0 })).toMatchObject({ status: 'SUCCEEDED' });
    expect(await service.transfers()).toHaveLength(before.length);
  });

  it("matches all of the above with the VM's own balances, and recovers a deposit that explains a difference", async () => {
    const { address } = await chain.wallet();
    const txHash = await chain.send(X, await chain.deposit(X, address, T, 4n * MILLION));
    await mine();
    await service.watch('sol', address);
    await mine();
    expect(await differencesOf(service, await reconcile(service, 'sol'))).toMatchObject([
      { address, asset: 'T', difference: '4' },
    ]);

    await service.post(`transactions/${txHash}/recover`, { chainId: 'sol' });
    expect(await reconcile(service, 'sol')).toMatchObject({ status: 'MATCHED' });
  });

  describe('has a watch that', () => {
    const follow = (txHash: string, more: object = {}) => startWatch(service, txHash, more, 'sol');

    it('waits for finality, and ends with what was paid, or with why it failed', async () => {
      const { address } = await chain.wallet();
      const finalized = chain.blocks.slice();
      nodes[0]!.view = () => finalized;
      const txHash = await chain.send(X, await chain.deposit(X, address, T, 2n * MILLION));
      const failing = await chain.send(X, [chain.pay(X, address, 99_000_000n * SOL)]);
      const blockHeight = chain.mine();
      const [paid, failed] = [await follow(txHash), await follow(failing)];
      const lookUps = nodes[0]!.callsTo('getSignatureStatuses').length;
      await until(() => nodes[0]!.callsTo('getSignatureStatuses').length > lookUps + 2);
      await paid.becomes({ status: 'PENDING' });

      nodes[0]!.view = () => chain.blocks;
      const payments = [{ from: X.address, to: address, asset: 'T', amount: '2' }];
      await paid.becomes({
        status: 'CONFIRMED',
        blockHeight,
        paid: true,
        payments,
        fee: { asset: 'SOL', amount: '0.000005' },
      });
      await failed.becomes({
        status: 'FAILED',
        paid: false,
        error: 'The transaction failed: InstructionError 0 Custom 1.',
      });
    });

    it('does not say that a transaction has not paid, if the node lacks its token balances', async () => {
      const payee = await chain.wallet();
      const txHash = await chain.send(X, await chain.deposit(X, payee.address, T, 25n * MILLION));
      await mine();
      lackTokenBalances(nodes[0]!);
      const watch = await startWatch(
        service,
        txHash,
        { expect: { to: payee.address, asset: 'T', amount: '25' } },
        'sol',
      );
      await watch.becomes({ status: 'CONFIRMED', paid: null });
    });

    it('lasts until the finalized height has passed its last valid one, which as typed proves nothing', async () => {
      const [dying, unknown] = ['3', '4'].map((digit) => digit.repeat(87));
      const watch = await follow(dying!, { lastValidBlockHeight: chain.blocks.length });
      await (await follow(unknown!)).becomes({ status: 'EXPIRED', paid: null });
      await mine(10);
      const { expiresAt } = await watch.becomes({ status: 'PENDING' });
      await until(async () => (await watch.becomes({ status: 'PENDING' })).expiresAt > expiresAt);
      await mine();
      await watch.becomes({ status: 'EXPIRED', paid: null });
    });
  });

  it('goes on past slots that were pruned during a break, which become a gap', async () => {
    const owner = await register();
    await service.patch('chains/sol', { enabled: false });
    await chain.send(X, [chain.pay(X, owner.address, SOL)]);
    const lost = chain.mine();
    await chain.send(X, [chain.pay(X, owner.address, 2n * SOL)]);
    nodes[0]!.oldestKept = chain.mine();
    await service.patch('chains/sol', { enabled: true });
    await service.chainWhere('sol', {
      confirmedHeight: chain.slot,
      gaps: [{ fromBlock: lost, toBlock: lost }],
    });
    expect(await linesOf(owner)).toEqual(['INBOUND 2 SOL']);
  });
});

describe('two Solana endpoints', () => {
  followWith(2);

  it('confirm a deposit, and its watch, by the one that has its token balances', async () => {
    const owner = await register();
    lackTokenBalances(nodes[0]!);
    const txHash = await chain.send(X, await chain.deposit(X, owner.address, T, 25n * MILLION));
    await mine();
    await service.transfersBecome([{ amount: '25', status: 'CONFIRMED', verifiedBy: 1 }], at(owner));
    const watch = await startWatch(
      service,
      txHash,
      { expect: { to: owner.address, asset: 'T', amount: '25' } },
      'sol',
    );
    await watch.becomes({ status: 'CONFIRMED', paid: true });
  });

  it('both vouch for a deposit, and hold one that the first invents until it gives in', async () => {
    const [agreed, invented, stranger] = [await register(), await register(), await chain.wallet()];
    await chain.send(X, await chain.deposit(X, agreed.address, T, MILLION));
    await mine();
    await service.transfersBecome([{ status: 'CONFIRMED', verifiedBy: 2 }], at(agreed));

    await chain.send(X, [chain.pay(X, stranger.address, SOL)]);
    nodes[0]!.view = () =>
      chain.blocks.map((block) => ({
        ...block,
        transactions: block.transactions.map((each) => ({
          ...each,
          keys: each.keys.map((key) => (key === stranger.address ? invented.address : key)),
        })),
      }));
    await mine();
    await service.transfersBecome([{ status: 'SEEN', hold: 'DISPUTED' }], at(invented));
    nodes[0]!.view = () => chain.blocks;
    await service.transfersBecome([{ status: 'REVERTED', revertReason: 'NOT_ON_CHAIN' }], at(invented));
  });
});
