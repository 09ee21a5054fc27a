import { toHex } from 'viem';
import { BalanceChecks1798761600038 } from '../../../migrations/1798761600038-balance-checks';
import { callData, randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import { createDatabase, describeOnPostgres } from '../../support/database';
import { disputes, followThrough, inventCoin, MILLION } from '../../support/lies';
import { followModel, WITH_COIN } from '../../support/model-setup';
import { confirmedAmounts, rawBalances, reconcile } from '../../support/reconciling';
import { RpcError } from '../../support/rpc-server';
import { startWatch } from '../../support/watch-setup';

const DISPUTED = { status: 'SEEN', hold: 'DISPUTED' };
const CONFIRMED = { status: 'CONFIRMED' };
const NOT_BORNE_OUT = { status: 409, body: { code: 'not_borne_out' } };

function recover(api: Api, { hash }: { hash: string }) {
  return api.request('POST', `transactions/${hash}/recover`, { chainId: 'model' });
}

function settle(api: Api, { id }: { id: string }, status: string) {
  return api.request('POST', `transfers/${id}/settle`, { status, reason: 'Looked it up' });
}

function expecting(to: string, rawAmount: bigint) {
  return { expect: { to, asset: 'ETH', amount: `0.${String(rawAmount).padStart(18, '0')}` } };
}

describe('a coin that a contract is said to have paid', () => {
  it('is not credited on any path if the balance denies it, though two endpoints show it', async () => {
    const { chain, service, wallet, caughtUp } = await followModel({
      endpoints: 2,
      chain: { ...WITH_COIN, quorum: 2 },
    });
    const [late, recovered] = [randomAddress(), randomAddress()];
    const [followed, ...others] = [wallet, late, recovered].map((to, index) =>
      chain.undonePayment(to, index + 1),
    );
    const { number } = chain.mine(followed!, ...others);
    chain.mineEmpty(2);
    await caughtUp();
    await service.watch('model', late, { fromBlock: number });
    await service.watch('model', recovered);
    expect(await recover(service, others[1]!)).toMatchObject(NOT_BORNE_OUT);
    await service.run('chains/model/rescans', { fromBlock: number });
    expect(await reconcile(service, 'model', () => chain.mineEmpty(2))).toMatchObject({ status: 'DIFFERS' });
    expect(Object.values(await rawBalances(service, 'asset=ETH&chainId=model'))).toEqual([0n, 0n, 0n]);

    const held = await service.transfersBecome([DISPUTED, DISPUTED, DISPUTED]);
    expect(await confirmedAmounts(service)).toEqual([]);
    expect(await disputes(service)).toMatchObject(held.map(() => ({ contradicting: [1, 2] })));
    const { items, nextCursor } = await service.get('disputes?chainId=model&limit=2');
    const listed: any[] = [...items, ...(await service.get(`disputes?cursor=${nextCursor}`)).items];
    expect(listed.map(({ transferId }) => transferId)).toEqual(held.map(({ id }) => id).sort());
    expect(listed[0]).toMatchObject({
      evidence: 'BALANCE',
      endpoints: [1, 2].map((each) => ({ number: each, answer: 'CONTRADICTS', rawAmount: '0' })),
    });
    expect(await service.all('disputes?chainId=other')).toEqual([]);
  });

  it('is recovered only if the balance bears out all that its address got in the block', async () => {
    const { chain, service, caughtUp } = await followModel({ chain: WITH_COIN });
    const payee = randomAddress();
    const [lie, truth] = [chain.undonePayment(payee, 5), chain.coinPayment(payee, 7)];
    chain.mine(chain.coinPayment(payee, 5), lie);
    chain.mine(chain.coinPayment(payee, 1), truth);
    chain.mineEmpty(2);
    await caughtUp();
    await service.watch('model', payee);
    expect(await recover(service, lie)).toMatchObject(NOT_BORNE_OUT);
    await recover(service, truth);
    expect(await service.transfers()).toMatchObject([{ ...CONFIRMED, rawAmount: '7' }]);
  });

  it('is not recovered against a stored denial, once the state is gone', async () => {
    const { chain, node, service, wallet } = await followModel({
      chain: { ...WITH_COIN, dialect: 'ethereum' },
    });
    const lie = chain.undonePayment(wallet, 5);
    chain.mine(lie);
    chain.mineEmpty(2);
    const [held] = await service.transfersBecome([DISPUTED]);
    node.onCall = ({ method }, honest) =>
      method === 'eth_getBalance' ? Promise.reject(new Error('missing trie node')) : honest();
    await recover(service, lie);
    await settle(service, held, 'REVERTED');
    expect(await recover(service, lie)).toMatchObject(NOT_BORNE_OUT);
    expect(await confirmedAmounts(service)).toEqual([]);
  });

  it('has each answer stored as it comes, and is not confirmed while a denial is on its way', async () => {
    const { chain, nodes, service, wallet } = await followModel({
      endpoints: 2,
      chain: WITH_COIN,
      env: { ASSET_SYNC_PROVIDER_TIMEOUT: '5m' },
      waits: { grace: 60_000 },
    });
    let answer = () => {};
    const answered = new Promise<void>((resolve) => (answer = resolve));
    nodes[1]!.onCall = ({ method }, honest) =>
      method === 'eth_getBalance' ? answered.then(() => honest()) : honest();
    nodes[0]!.onCall = ({ method, params }, honest) =>
      method === 'eth_getBalance' ? toHex(params[1].blockHash === lie.hash ? 7 : 0) : honest();
    const lie = chain.mine(chain.undonePayment(wallet, 7));
    await service.transfersBecome([{ status: 'SEEN' }]);
    expect(await service.sql('SELECT FROM balance_answers')).toHaveLength(1);
    chain.mineEmpty(2);
    await service.chainWhere('model', { confirmedHeight: lie.number });
    expect(await service.transfers()).toMatchObject([{ hold: 'AWAITING_BALANCE' }]);
    answer();
    await service.transfersBecome([DISPUTED]);
  });

  it('waits ten minutes for a failing endpoint before it is believed without a balance', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({
      endpoints: 2,
      chain: { ...WITH_COIN, dialect: 'ethereum' },
    });
    for (const [index, message] of ['missing trie node', 'upstream is busy'].entries())
      nodes[index]!.onCall = ({ method }, honest) =>
        method === 'eth_getBalance' ? Promise.reject(new RpcError(-32000, message)) : honest();
    chain.mine(chain.coinPayment(wallet, 1));
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ hold: 'AWAITING_BALANCE' }]);
    // A check that is under way puts the next one off again.
    await until(async () => {
      await service.sql(
        `UPDATE transfers SET held_at = now() - interval '11 minutes', next_check_at = now() WHERE hold IS NOT NULL`,
      );
      expect(await service.transfers()).toMatchObject([CONFIRMED]);
      return true;
    });
  });

  it('is confirmed at a forwarder, though another address pays hundreds in that block', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    const { address: forwarder } = await service.watch('model', randomAddress());
    const pay = (from: string, to: string) => ({ asset: 'ETH' as const, from, to, amount: 5n });
    const batch = Array.from({ length: 250 }, () => pay(wallet, randomAddress()));
    node.endowment = 10_000n;
    chain.mine(
      chain.transaction(pay(randomAddress(), wallet), ...batch),
      chain.transaction(pay(randomAddress(), forwarder), pay(forwarder, randomAddress())),
    );
    chain.mineEmpty(2);
    await caughtUp();
    const forwarded = (await service.transfers()).filter(({ address }) => address === forwarder);
    expect(forwarded).toMatchObject([CONFIRMED, CONFIRMED]);
  });

  it('holds up a true one in its block, and its false outflow, until an admin reverts it', async () => {
    const { chain, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    const forwarded = chain.undonePayment(wallet, 7);
    forwarded.undone!.push({ asset: 'ETH', from: wallet, to: randomAddress(), amount: 7n });
    const { number } = chain.mine(chain.coinPayment(wallet, 5), forwarded);
    chain.mineEmpty(2);
    await caughtUp();
    const held = await service.transfersBecome([DISPUTED, DISPUTED, DISPUTED]);
    const [outflow] = await service.transfers('direction=OUTBOUND');
    const inflow = held.find(({ rawAmount, id }) => rawAmount === '7' && id !== outflow.id);

    await service.sql(`UPDATE transfers SET held_at = now() - interval '1 day'`);
    const rarelyChecked = `SELECT FROM transfers WHERE next_check_at > now() + interval '30 minutes'`;
    await until(async () => (await service.sql(rarelyChecked)).length === 3);
    expect(await settle(service, inflow, 'REVERTED')).toMatchObject({
      body: { status: 'REVERTED', revertReason: 'REJECTED' },
    });
    await service.transfersBecome([{ rawAmount: '5' }], 'status=CONFIRMED');
    expect(await settle(service, outflow, 'REVERTED')).toMatchObject({ status: 200 });
    expect(await settle(service, inflow, 'CONFIRMED')).toMatchObject({ status: 409 });
    await service.run('chains/model/rescans', { fromBlock: number });
    expect(await service.transfers()).toHaveLength(3);
    expect(await confirmedAmounts(service)).toEqual(['5']);
    expect(await service.all('audit-log?action=transfer.settle')).toHaveLength(2);
    expect(await reconcile(service, 'model', () => chain.mineEmpty(2))).toMatchObject({ status: 'MATCHED' });
  });

  it('costs two calls while its block is new, which outlast the state and a restart', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    const stranger = chain.coinPayment(randomAddress(), 1);
    chain.mine(chain.coinPayment(wallet, 1), chain.coinPayment(wallet, 2), stranger);
    chain.mine(chain.payment(wallet, 3));
    await service.chainWhere('model', { scannedHeight: chain.height });
    await service.stop();
    node.stateWindow = 3;
    chain.mineEmpty(2);

    const restarted = await service.replica();
    await caughtUp(restarted);
    expect(await restarted.transfers()).toMatchObject([CONFIRMED, CONFIRMED, CONFIRMED]);
    expect(node.callsTo('eth_getBalance')).toHaveLength(2);
  });

  it('is confirmed though its forwarder passes it to a wallet that pays a batch in that block', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN });
    const hot = randomAddress();
    const pay = (from: string, to: string) => ({ asset: 'ETH' as const, from, to, amount: 5n });
    const batch = Array.from({ length: 30 }, () => pay(hot, randomAddress()));
    node.endowment = 1000n;
    chain.mine(
      chain.transaction(pay(randomAddress(), wallet), pay(wallet, hot)),
      chain.transaction(...batch),
    );
    chain.mineEmpty(2);
    await caughtUp();
    await service.transfersBecome([CONFIRMED, CONFIRMED]);
  });

  it('holds up no token while its balance is slow to come', async () => {
    const { chain, node, service, wallet } = await followModel({
      chain: WITH_COIN,
      env: { ASSET_SYNC_PROVIDER_TIMEOUT: '5m' },
    });
    let answer = () => {};
    const answered = new Promise<void>((resolve) => (answer = resolve));
    node.onCall = ({ method }, honest) =>
      method === 'eth_getBalance' ? answered.then(() => honest()) : honest();
    chain.mine(chain.coinPayment(wallet, 1), chain.payment(wallet, 2));
    await service.transfersBecome([{ status: 'SEEN' }, { status: 'SEEN' }]);
    chain.mineEmpty(2);
    await service.transfersBecome([{ rawAmount: '2' }], 'status=CONFIRMED');
    await service.transfersBecome([{ rawAmount: '1' }], 'hold=AWAITING_BALANCE');
    answer();
    await service.transfersBecome([CONFIRMED, CONFIRMED]);
  });

  it('holds up no token at an endpoint whose balance calls fail', async () => {
    const { chain, nodes, service, wallet } = await followModel({
      endpoints: 2,
      chain: { ...WITH_COIN, quorum: 2 },
      waits: { grace: 0, skipFailed: 60_000 },
    });
    nodes[1]!.onCall = ({ method }, honest) =>
      method === 'eth_getBalance' ? Promise.reject(new RpcError(-32000, 'upstream is busy')) : honest();
    chain.mine(chain.coinPayment(wallet, 1), chain.payment(wallet, 2));
    await service.chainWhere('model', { scannedHeight: chain.height });
    chain.mineEmpty(2);
    await service.chainWhere('model', { confirmedHeight: chain.height - 2 });
    expect(await confirmedAmounts(service)).toEqual(['2']);
    expect(await service.transfers('hold=AWAITING_BALANCE')).toHaveLength(1);
  });

  it('is confirmed against one endpoint that lies about the balance, and not by it', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 3, chain: WITH_COIN });
    const truth = chain.mine(chain.coinPayment(wallet, 5));
    const lie = chain.mine(chain.undonePayment(wallet, 7));
    nodes[0]!.onCall = ({ method, params }, honest) =>
      method === 'eth_getBalance' ? toHex(params[1].blockHash === lie.hash ? 7 : 0) : honest();
    chain.mineEmpty(2);
    await caughtUp();
    await service.transfersBecome([{ ...CONFIRMED, blockHash: truth.hash }, DISPUTED]);
  });

  it('is believed without a balance only where the network has a dialect', async () => {
    const follow = async (more: object) => {
      const { chain, node, service, wallet, caughtUp } = await followModel({
        chain: { ...WITH_COIN, ...more },
      });
      const { onCall } = node;
      node.onCall = (call, honest) =>
        call.method === 'eth_getBalance' ? Promise.reject(new Error('missing trie node')) : honest();
      for (const amount of [1, 2]) chain.mine(chain.coinPayment(wallet, amount));
      chain.mineEmpty(2);
      await caughtUp();
      return { service, addArchive: () => (node.onCall = onCall) };
    };
    await (await follow({ dialect: 'ethereum' })).service.transfersBecome([CONFIRMED, CONFIRMED]);

    const { service, addArchive } = await follow({});
    const unproven = { status: 'SEEN', hold: 'AWAITING_BALANCE' };
    const [first] = await service.transfersBecome([unproven, unproven]);
    expect(await settle(service, first, 'CONFIRMED')).toMatchObject({ body: CONFIRMED });
    addArchive();
    await service.transfersBecome([CONFIRMED, CONFIRMED]);
    expect(await confirmedAmounts(service)).toEqual(['1', '2']);
  });
});

describeOnPostgres('a false coin that 0.2.0 stored', () => {
  it('is held, whether it was left as seen or is announced late', async () => {
    const database = await createDatabase();
    const { chain, service, wallet, caughtUp } = await followModel({ chain: WITH_COIN, database });
    const early = await service.watch('model', randomAddress(), { fromBlock: 5000 });
    const { number } = chain.mine(chain.undonePayment(early.address, 1));
    chain.mineEmpty(1);
    chain.mine(chain.undonePayment(wallet, 2));
    await caughtUp();

    const statements = [
      `UPDATE transfers SET status = 'CONFIRMED', confirmed_at = now(), hold = NULL WHERE historical;`,
      // As 0.1.0 stored it, before a rescan of 0.2.0 verified it.
      'UPDATE transfers SET needs_trace = NULL WHERE historical;',
    ];
    const runner: any = { query: (text: string) => statements.push(text) };
    const migration = new BalanceChecks1798761600038();
    await migration.down(runner);
    await migration.up(runner);
    await service.sql(`SELECT FROM chains FOR UPDATE; ${statements.join('')}`);
    await service.patch(`addresses/${early.id}`, { fromBlock: number });
    chain.mineEmpty(2);
    await service.transfersBecome([DISPUTED, DISPUTED]);
    expect(await confirmedAmounts(service)).toEqual([]);
  });
});

describe('on a real node', () => {
  it("a forwarder, a fee and a block's producer raise no dispute, and a false trace pays no watch", async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(2, () => ({
      assets: { ETH: { native: true, decimals: 18 } },
    }));
    const { anvil } = net;
    const router = await anvil.deploy('Forwarder');
    const [forwarder, producer, payee] = [randomAddress(), randomAddress(), randomAddress()];
    // Code that passes on whatever it is paid.
    await anvil.rpc('anvil_setCode', forwarder, `0x5f5f5f5f3473${randomAddress().slice(2)}5af100`);
    await service.watchAll('dev', [forwarder, producer]);
    const pay = (to: string, value: bigint, from?: string) =>
      anvil.send({ to: router, value, data: callData('Forwarder', 'forward', to), ...(from && { from }) });

    await anvil.send({ to: wallet, value: 10n ** 19n });
    const paid = await pay(forwarder, 1n);
    await pay(wallet, 2n, wallet);
    await anvil.rpc('anvil_setCoinbase', producer);
    await pay(producer, 3n);
    await scanned();
    await net.finalize(service);
    expect(await service.transfers()).toMatchObject(Array(6).fill(CONFIRMED));
    expect(await disputes(service)).toEqual([]);
    expect(proxies[1].callsTo('eth_getBalance').map(([address]) => address)).toEqual(
      expect.arrayContaining([forwarder, wallet, producer]),
    );

    // A true payment to the same payee shares the false one's block, and must not cover for it.
    await anvil.rpc('evm_setAutomine', false);
    const submit = (to: string, value: bigint) =>
      anvil.submit({ to: router, value, data: callData('Forwarder', 'forward', to) });
    const hash = await submit(randomAddress(), 4n);
    await submit(payee, MILLION);
    await anvil.mine();
    inventCoin(proxies[0], hash, payee);
    proxies[1].onCall = proxies[0].onCall;
    await anvil.mine(2);
    await (await startWatch(service, paid.hash, expecting(forwarder, 1n))).becomes({ paid: true });
    await (await startWatch(service, hash, expecting(payee, MILLION))).becomes({ ...CONFIRMED, paid: null });
  });
});
