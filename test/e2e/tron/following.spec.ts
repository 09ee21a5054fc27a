import { hexOf } from '../../../src/providers/tron/tron-spelling';
import { until } from '../../../tools/devkit/wait';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { differencesOf, reconcile } from '../../support/reconciling';
import { Service } from '../../support/service';
import { signOnTron } from '../../support/tron/signing';
import {
  frame,
  transferLog,
  tronAddress,
  TronChain,
  type TronTransaction,
  USDT,
} from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';
import { register as requestWatch, startWatch } from '../../support/watch-setup';

const [X, CONTRACT] = [tronAddress('stranger'), tronAddress('contract')];

let chain: TronChain;
let nodes: TronNode[];
let service: Service;
let customers = 0;

/** The tests of the enclosing suite share one service, and each has addresses of its own. */
function followWith(endpoints: number) {
  cleanUpAfterSuite();
  beforeAll(async () => {
    chain = new TronChain();
    chain.mine(chain.call(X, CONTRACT, { frames: [frame(CONTRACT, USDT, 0n)] }));
    chain.mineEmpty(3);
    nodes = await Promise.all(Array.from({ length: endpoints }, () => started(new TronNode(chain).listen())));
    service = await Service.start({
      env: { WATCHED_TX_TTL_SECS: '1' },
      chains: { tron: nodes[0]!.chain({ rpc: nodes.map(({ url }) => url) }) },
    });
    await service.chainWhere('tron', { status: 'UP' });
  });
  afterEach(() => {
    for (const node of nodes) node.onCall = (_call, honest) => honest;
  });
}

const register = (more = {}) => service.watch('tron', tronAddress(`customer ${customers++}`), more);
const at = ({ id }: { id: string }) => `addressId=${id}`;
const linesOf = async (owner: { id: string }) =>
  (await service.transfers(at(owner)))
    .map((each) => `${each.direction} ${each.amount} ${each.asset} ${each.status}`)
    .sort();

/** The calls that name a block. The poll that brought it names none. */
const callsAbout = (height: number, node = nodes[0]!) =>
  node.calls
    .filter(({ body }) => [body.num, body.startNum, Number(body.id_or_num)].includes(height))
    .map(({ path }) => path);

async function mineSeen(...transactions: TronTransaction[]) {
  const { height } = chain.mine(...transactions);
  await service.chainWhere('tron', { scannedHeight: height });
  return height;
}

async function mineFinal(...transactions: TronTransaction[]) {
  const height = await mineSeen(...transactions);
  chain.mineEmpty(chain.solidDepth);
  await service.chainWhere('tron', { confirmedHeight: height });
  return height;
}

describe('a Tron chain', () => {
  followWith(1);

  it('has a deposit seen at the head and confirmed when it is solid, for one more call than its block takes', async () => {
    const address = tronAddress('given in hex');
    const owner = await service.watch('tron', hexOf(address));
    const height = await mineSeen(chain.usdt(X, address, 1_500_000n));
    const deposit = { address, amount: '1.5', counterparty: X, blockHash: chain.blocks[height]!.id };
    await service.transfersBecome([{ ...deposit, status: 'SEEN' }], at(owner));

    for (let depth = 0; depth < chain.solidDepth; depth++) await mineSeen();
    await service.transfersBecome([{ ...deposit, status: 'CONFIRMED', initiator: X }], at(owner));
    expect(callsAbout(height)).toEqual([
      'wallet/gettransactioninfobyblocknum',
      'walletsolidity/gettransactioninfobyblocknum',
    ]);
  });

  it("asks again only for what shows a block's deposits, however many they are", async () => {
    const { address: W } = await register();
    const heights = [
      await mineSeen(chain.usdt(X, CONTRACT, 1n)),
      await mineSeen(chain.usdt(X, W, 1n), chain.usdt(X, W, 2n)),
      await mineSeen(chain.trx(X, W, 1n), chain.trx(X, W, 2n)),
      await mineFinal(chain.usdt(X, W, 1n), chain.trx(X, W, 1n)),
    ];
    const [first, receipts, bodies] = [
      'wallet/gettransactioninfobyblocknum',
      'walletsolidity/gettransactioninfobyblocknum',
      'walletsolidity/getblockbylimitnext',
    ];
    expect(heights.map((height) => callsAbout(height))).toEqual([
      [first],
      [first, receipts],
      [first, bodies],
      [first, bodies, receipts],
    ]);
  });

  it('confirms no deposit by a log, an internal transaction or a payee that only the first answer had', async () => {
    const owner = await register();
    const W = owner.address;
    const [logged, internal, plain] = [
      chain.usdt(X, W, 5n),
      chain.call(X, CONTRACT, { frames: [frame(CONTRACT, W, 5n)] }),
      chain.trx(X, W, 5n),
    ];
    chain.mine(logged, internal);
    await mineSeen(plain);
    [logged.logs, internal.frames, plain.value.to_address] = [[], [], hexOf(CONTRACT)];
    await mineFinal();
    await service.transfersBecome(
      Array(3).fill({ status: 'REVERTED', revertReason: 'NOT_ON_CHAIN' }),
      at(owner),
    );
  });

  it('keeps the balance of a wallet that stakes and claims a reward, with no deposit and no fee', async () => {
    const owner = await register();
    const W = owner.address;
    chain.mine(chain.trx(X, W, 1_000_000_000n));
    chain.mine(chain.transaction('FreezeBalanceV2Contract', W, { frozen_balance: 600_000_000n }));
    await mineFinal(
      chain.transaction('WithdrawBalanceContract', W, {}, { receipt: { withdraw_amount: 12_000_000n } }),
    );
    expect(await service.all(`balances?${at(owner)}&asset=TRX`)).toMatchObject([{ amount: '412' }]);
    expect(await linesOf(owner)).toEqual(['INBOUND 1000 TRX CONFIRMED']);
    expect(await service.all(`protocol-changes?${at(owner)}`)).toMatchObject([
      { amount: '12' },
      { amount: '-600' },
    ]);
    const rewardAt = chain.height - chain.solidDepth;
    expect(await service.all(`protocol-changes?fromBlock=${rewardAt}`)).toMatchObject([{ amount: '12' }]);
    expect(await service.all(`fees?${at(owner)}`)).toEqual([]);
  });

  it('takes USDT from logs, however it was sent, and none from a call that failed', async () => {
    const owner = await register();
    const W = owner.address;
    await mineFinal(
      chain.call(CONTRACT, USDT, { logs: [transferLog(X, W, 5_000_000n)] }),
      chain.call(X, CONTRACT, {
        frames: [frame(CONTRACT, USDT, 0n)],
        logs: [0, 1].map(() => transferLog(CONTRACT, W, 7_000_000n)),
      }),
      chain.usdt(X, W, 9_000_000n, { result: 'OUT_OF_ENERGY' }),
      chain.usdt(X, W, 0n),
      chain.call(X, CONTRACT, { logs: [transferLog(X, W, 8_000_000n, CONTRACT)] }),
    );
    expect(await linesOf(owner)).toEqual([5, 7, 7].map((amount) => `INBOUND ${amount} USDT CONFIRMED`));
  });

  it('counts TRX into a contract and back out of it, exactly, and records the fee', async () => {
    const owner = await register();
    const W = owner.address;
    await mineFinal(
      chain.trx(X, W, 9_007_199_254_740_993n),
      chain.call(W, CONTRACT, { fee: 345_000n }, { call_value: 100_000_000n }),
      chain.call(X, CONTRACT, { frames: [frame(CONTRACT, W, 90_000_000n)] }),
    );
    expect(await linesOf(owner)).toEqual([
      'INBOUND 90 TRX CONFIRMED',
      'INBOUND 9007199254.740993 TRX CONFIRMED',
      'OUTBOUND 100 TRX CONFIRMED',
    ]);
    expect(await service.all('fees')).toMatchObject([{ address: W, amount: '0.345' }]);
  });

  it('takes no TRC-10, delegation, staking or rejected frame for TRX', async () => {
    const [owner, other] = [await register(), await register()];
    const [W, to_address] = [owner.address, hexOf(owner.address)];
    const trc10 = chain.transaction('TransferAssetContract', X, {
      amount: 5_000_000n,
      asset_name: '31303032',
      to_address,
    });
    const frames = [
      frame(CONTRACT, W, 1n, { tokenId: '1002000' }),
      frame(CONTRACT, W, 1_000_000_000n, { note: 'delegateResourceOfEnergy' }),
      frame(CONTRACT, W, 3_000_000n, { rejected: true }),
      frame(CONTRACT, W, 4_000_000n),
    ];
    await mineFinal(
      trc10,
      chain.transaction('DelegateResourceContract', X, {
        balance: 1_000_000_000n,
        receiver_address: to_address,
      }),
      chain.transaction('FreezeBalanceV2Contract', W, { frozen_balance: 1_000_000n }),
      chain.call(
        X,
        CONTRACT,
        { frames, logs: [transferLog(CONTRACT, other.address, 6_000_000n)] },
        { call_token_value: 7n },
      ),
      chain.call(X, CONTRACT, { result: 'REVERT', frames: [frame(CONTRACT, W, 8n)] }),
      chain.trx(X, W, 2_000_000n),
    );
    expect(await linesOf(owner)).toEqual(['INBOUND 2 TRX CONFIRMED', 'INBOUND 4 TRX CONFIRMED']);
    expect(await linesOf(other)).toEqual(['INBOUND 6 USDT CONFIRMED']);
    expect((await service.get(`transactions/${trc10.id}`)).items).toMatchObject([
      { state: 'MINED', movements: [{ to: W, contract: 'TRC-10', verdict: 'ASSET_NOT_LISTED' }] },
    ]);
  });

  it('does not pass a block whose receipts are missing', async () => {
    const owner = await register();
    nodes[0]!.onCall = ({ path }, honest) => (path.endsWith('byblocknum') ? [] : honest);
    const { height } = chain.mine(chain.usdt(X, owner.address, 1_000_000n));
    await service.chainWhere('tron', {
      scannedHeight: height - 1,
      lastError: expect.stringContaining('lacks the receipts'),
    });

    nodes[0]!.onCall = (_call, honest) => honest;
    await mineFinal();
    expect(await linesOf(owner)).toEqual(['INBOUND 1 USDT CONFIRMED']);
  });

  it('reverts a deposit whose block is replaced before it is solid, and confirms it where it is mined again', async () => {
    const owner = await register();
    const payment = chain.usdt(X, owner.address, 1_000_000n);
    await mineSeen(payment);
    chain.rewind(1);
    chain.mine();
    await mineFinal(payment);
    await service.transfersBecome(
      [{ status: 'REVERTED', revertReason: 'REORG' }, { status: 'CONFIRMED' }],
      at(owner),
    );
  });

  it('reads the past of an address, tells a gas top-up from a deposit, and doubles nothing in a rescan', async () => {
    const [tank, address] = [await register(), tronAddress('late')];
    const fromBlock = await mineFinal(
      chain.usdt(X, address, 3_000_000n),
      chain.call(tank.address, CONTRACT, { frames: [frame(CONTRACT, address, 30_000_000n)] }),
    );
    const owner = await service.watch('tron', address, { fromBlock });
    await service.transfersBecome([{ status: 'CONFIRMED' }, { status: 'CONFIRMED' }], at(owner));
    expect(await service.transfers(`${at(owner)}&asset=TRX`)).toMatchObject([
      { counterparty: CONTRACT, initiatorAccountId: tank.accountId },
    ]);
    expect(await service.all(`deposits?accountId=${owner.accountId}&status=CREDITED`)).toMatchObject([
      { asset: 'USDT', amount: '3' },
    ]);

    const before = await service.transfers();
    expect(await service.run('chains/tron/rescans', { fromBlock: 0 })).toMatchObject({ status: 'SUCCEEDED' });
    expect(await service.transfers()).toHaveLength(before.length);
  });

  it('explains a deposit from before its address was registered, and recovers it', async () => {
    const address = tronAddress('forgotten');
    const payment = chain.usdt(X, address, 4_000_000n);
    await mineFinal(payment);
    const owner = await service.watch('tron', address);
    expect((await service.get(`transactions/${payment.id}`)).items).toMatchObject([
      { movements: [{ verdict: 'BEFORE_FROM_BLOCK' }] },
    ]);
    await service.post(`transactions/${payment.id}/recover`, { chainId: 'tron' });
    expect(await linesOf(owner)).toEqual(['INBOUND 4 USDT CONFIRMED']);
  });

  it('reconciles at a solidified block, also while that moves on', async () => {
    const { balances } = nodes[0]!;
    for (const { address, asset, rawAmount } of await service.all('balances'))
      balances.set(`${asset === 'USDT' ? 'USDT ' : ''}${hexOf(address)}`, BigInt(rawAmount));
    const staker = await register();
    await mineFinal();
    balances.set(hexOf(staker.address), 5_000_000n);
    let moves = 1;
    nodes[0]!.onCall = ({ path }, honest) => (
      path.endsWith('getaccount') && moves-- > 0 && chain.mine(),
      honest
    );

    const result = await reconcile(service, 'tron');
    expect(result).toMatchObject({ status: 'DIFFERS', blockHeight: chain.height - chain.solidDepth });
    expect(await differencesOf(service, result)).toMatchObject([
      { address: staker.address, asset: 'TRX', difference: '5' },
    ]);
  });

  describe('has a watch that', () => {
    const follow = (id: string, more: object = {}) => startWatch(service, id, more, 'tron');
    const payee = tronAddress('payee');

    it('is included, goes back in a reorg, and ends with what was paid', async () => {
      const payment = chain.usdt(X, payee, 2_000_000n, { fee: 13_000_000n });
      const watch = await follow(payment.id);
      await watch.becomes({ status: 'INCLUDED', blockHeight: await mineSeen(payment) });
      chain.rewind(1);
      chain.mineEmpty(2);
      await watch.becomes({ status: 'PENDING' });

      const blockHeight = await mineFinal(payment);
      await watch.becomes({
        status: 'CONFIRMED',
        blockHeight,
        from: X,
        paid: true,
        fee: { asset: 'TRX', amount: '13' },
      });
    });

    it('fails with its result, but not for a rejected frame', async () => {
      const failed = chain.usdt(X, payee, 1n, { result: 'OUT_OF_ENERGY' });
      const partly = chain.call(X, CONTRACT, {
        frames: [frame(CONTRACT, payee, 3n, { rejected: true }), frame(CONTRACT, payee, 4n)],
      });
      await mineFinal(failed, partly);
      await (
        await follow(failed.id)
      ).becomes({ status: 'FAILED', paid: false, error: 'The transaction failed: OUT_OF_ENERGY.' });
      const watch = await follow(partly.id, { expect: { to: payee, asset: 'TRX', amount: '0.000004' } });
      await watch.becomes({ status: 'CONFIRMED', paid: true });
    });

    it('is dead only once solidified time has passed its expiration', async () => {
      const expiration = chain.timeMs + 1;
      const { hash, raw } = await signOnTron(chain, chain.trx(X, payee, 1n, { expiration }));
      const watch = await follow(hash, { rawTransaction: raw });
      const typed = await follow(chain.trx(X, payee, 1n).id, { expiration });
      const unknown = await follow(chain.trx(X, payee, 1n).id);
      await mineSeen();
      await mineSeen();
      for (const each of [watch, unknown]) {
        const { expiresAt } = await each.becomes({ status: 'PENDING' });
        await until(async () => (await each.becomes({ status: 'PENDING' })).expiresAt > expiresAt);
      }

      await mineSeen();
      await watch.becomes({
        status: 'EXPIRED',
        paid: false,
        error: expect.stringContaining('can no longer be mined'),
      });
      await typed.becomes({ status: 'EXPIRED', paid: null });
      await unknown.becomes({ status: 'PENDING', paid: null });
    });

    it("is not dead while a transfer of it is stored, whatever the node's index says", async () => {
      const payment = chain.usdt(X, (await register()).address, 1n);
      await mineFinal(payment);
      nodes[0]!.onCall = ({ body }, honest) => (body.value === payment.id ? {} : honest);
      const watch = await follow(payment.id, { expiration: chain.timeMs - 60_000 });
      await until(
        () =>
          nodes[0]!.calls.filter(({ path, body }) => body.value === payment.id && path.endsWith('infobyid'))
            .length > 2,
      );
      await watch.becomes({ status: 'PENDING' });
      nodes[0]!.onCall = (_call, honest) => honest;
      await watch.becomes({ status: 'CONFIRMED', paid: true });
    });

    it.each([{ expiration: 1_798_761_660 }, { lastValidBlockHeight: 5 }])('refuses %j', async (more) => {
      const { status, body } = await requestWatch(service, 'ab'.repeat(32), 'tron', more);
      expect([status, body.errors]).toMatchObject([400, [{ field: Object.keys(more)[0] }]]);
    });
  });

  it('goes on past a block whose receipts never come, and announces its deposit when they do', async () => {
    const owner = await register();
    const lost = chain.height + 1;
    nodes[0]!.hasReceipts = (height) => height !== lost;
    for (const amount of [1_000_000n, 2_000_000n]) chain.mine(chain.usdt(X, owner.address, amount));
    chain.mineEmpty(25);
    await service.transfersBecome([{ amount: '2', status: 'CONFIRMED' }], at(owner));
    const gap = { fromBlock: lost, toBlock: lost, reason: expect.stringContaining('receipts') };
    await service.chainWhere('tron', { status: 'UP', gaps: [gap, gap] });

    nodes[0]!.hasReceipts = () => true;
    await service.run('chains/tron/rescans', { fromBlock: lost, toBlock: lost });
    await service.chainWhere('tron', { gaps: [] });
    expect(await service.transfers(at(owner))).toMatchObject(
      Array(2).fill({ status: 'CONFIRMED', historical: false }),
    );
  });

  it('goes on past blocks that were pruned during a break, and reads them when they are back', async () => {
    const owner = await register();
    await service.patch('chains/tron', { enabled: false });
    const lost = chain.mine(chain.usdt(X, owner.address, 1_000_000n));
    nodes[0]!.oldestKept = lost.height + 1;
    chain.mine(chain.usdt(X, owner.address, 2_000_000n));
    chain.mineEmpty(260);
    await service.patch('chains/tron', { enabled: true });
    await service.transfersBecome([{ amount: '2', status: 'CONFIRMED' }], at(owner));
    await service.chainWhere('tron', {
      status: 'UP',
      gaps: [{ toBlock: lost.height }, { toBlock: lost.height }],
    });

    nodes[0]!.oldestKept = 0;
    await service.run('chains/tron/rescans', { fromBlock: lost.height, toBlock: lost.height });
    await service.chainWhere('tron', { gaps: [] });
    expect(await linesOf(owner)).toEqual(['INBOUND 1 USDT CONFIRMED', 'INBOUND 2 USDT CONFIRMED']);
  });
});

describe('two Tron endpoints', () => {
  followWith(2);
  const bendLogs = (node: TronNode, change: (receipt: any) => void) => {
    node.onCall = ({ path }, honest) => (path.endsWith('byblocknum') && honest.forEach(change), honest);
  };

  it('both vouch for a deposit, and the second finds what the first hides', async () => {
    const [agreed, hidden] = [await register(), await register()];
    const height = await mineFinal(chain.usdt(X, agreed.address, 1n));
    await service.transfersBecome([{ status: 'CONFIRMED', verifiedBy: 2 }], at(agreed));
    expect(
      nodes.flatMap((node) => callsAbout(height, node)).filter((path) => path.endsWith('byblocknum')),
    ).toHaveLength(2);

    bendLogs(nodes[0]!, (receipt) => delete receipt.log);
    await mineFinal(chain.usdt(X, hidden.address, 1n));
    await service.transfersBecome([{ status: 'SEEN', hold: 'DISPUTED' }], at(hidden));
    bendLogs(nodes[0]!, () => undefined);
    await service.transfersBecome([{ status: 'CONFIRMED' }], at(hidden));
  });

  it('hold a deposit that one of them invents, and revert it when that one gives in', async () => {
    const owner = await register();
    bendLogs(nodes[0]!, (receipt) => (receipt.log = [transferLog(X, owner.address, 5n)]));
    await mineFinal(chain.usdt(X, CONTRACT, 5n));
    await service.transfersBecome([{ status: 'SEEN', hold: 'DISPUTED' }], at(owner));
    bendLogs(nodes[0]!, () => undefined);
    await service.transfersBecome([{ status: 'REVERTED', revertReason: 'NOT_ON_CHAIN' }], at(owner));
  });
});
