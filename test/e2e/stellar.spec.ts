import { randomBytes } from 'node:crypto';
import { Account, Asset, MuxedAccount, StrKey, xdr } from '@stellar/stellar-base';
import { until } from '../../tools/devkit/wait';
import { started } from '../support/cleanup';
import { FakeStellar, PASSPHRASE, stellarAccount, XLM } from '../support/fake-stellar';
import { Service } from '../support/service';

const id = (value: string) => xdr.ScVal.scvU64(xdr.Uint64.fromString(value));
const text = (value: string | Buffer) => xdr.ScVal.scvString(value);
const someContract = () => StrKey.encodeContract(randomBytes(32));

async function setUp(more: object = {}) {
  const stellar = await started(new FakeStellar().listen());
  const service = await Service.start({ chains: { stellar: stellar.chain(more) } });
  const wallet = stellarAccount();
  const bare = await service.watch('stellar', wallet);
  const caughtUp = (api = service) =>
    api.chainWhere('stellar', { confirmedHeight: stellar.latestLedger, status: 'UP' });
  return { stellar, service, wallet, bare, caughtUp };
}

describe('following Stellar', () => {
  it('stores transfers, mints, burns and clawbacks of all kinds of asset as final, and history finds the same', async () => {
    const tokens = Array.from({ length: 26 }, someContract);
    const assets = {
      XLM: { native: true },
      ...Object.fromEntries(tokens.map((contract, index) => [`C${index}`, { contract, decimals: 2 }])),
    };
    const { stellar, service, wallet, bare, caughtUp } = await setUp({ assets });
    const pool = StrKey.encodeLiquidityPool(randomBytes(32));
    const xlm = { contract: XLM, assetTopic: 'native' };
    const token = { contract: tokens[25]!, assetTopic: null };
    const hash = stellar.submit([{ ...xlm, parties: [pool, wallet], amount: 15_000_000 }]);
    stellar.submit([
      { ...token, name: 'mint', parties: [wallet], amount: 2n ** 127n - 1n, memo: xdr.ScVal.scvVoid() },
    ]);
    stellar.submit([{ ...token, name: 'mint', parties: [stellarAccount(), wallet], amount: 3 }]);
    stellar.submit([{ ...token, name: 'burn', parties: [wallet], amount: 4 }]);
    stellar.submit([{ ...token, name: 'clawback', parties: [wallet], amount: 5 }]);
    stellar.submit([
      { ...xlm, parties: [wallet, wallet], amount: 6 },
      { ...xlm, parties: [pool, wallet], amount: 0 },
    ]);
    stellar.submit([{ ...xlm, parties: [pool, wallet], amount: 7 }], { succeeded: false });
    await caughtUp();

    expect(await service.transfers()).toMatchObject([
      {
        asset: 'XLM',
        amount: '1.5',
        direction: 'INBOUND',
        counterparty: pool,
        txHash: hash,
        blockHeight: 1001,
        blockHash: null,
        status: 'CONFIRMED',
      },
      {
        asset: 'C25',
        rawAmount: String(2n ** 127n - 1n),
        direction: 'INBOUND',
        counterparty: null,
        memo: null,
      },
      { amount: '0.03', direction: 'INBOUND' },
      { amount: '0.04', direction: 'OUTBOUND', counterparty: null },
      { amount: '0.05', direction: 'OUTBOUND' },
      { rawAmount: '6', direction: 'SELF' },
    ]);
    expect(new Set(await service.eventTypes())).toEqual(new Set(['transfer.confirmed']));
    expect(await service.run(`addresses/${bare.id}/sync`)).toMatchObject({
      status: 'SUCCEEDED',
      eventsSeen: 6,
      eventsChanged: 0,
    });
  });

  it('finds a payment that is not the first operation, and several from inside a contract call', async () => {
    const { stellar, service, wallet } = await setUp();
    stellar.maxLimit = 2;
    stellar.submit([null, { parties: [stellarAccount(), wallet], amount: 250_000_000 }]);
    stellar.submit([[1, 1, 1, 1, 1].map((amount) => ({ parties: [someContract(), wallet], amount }))]);
    await service.transfersBecome([
      { amount: '25', eventIndex: 2 ** 32 },
      ...[0, 1, 2, 3, 4].map((eventIndex) => ({ eventIndex })),
    ]);
  });

  it('knows an asset only by its contract id', async () => {
    const { stellar, service, wallet, caughtUp } = await setUp();
    const impostor = stellarAccount();
    stellar.pay(wallet, 1, {
      contract: new Asset('USDC', impostor).contractId(PASSPHRASE),
      assetTopic: `USDC:${impostor}`,
    });
    stellar.pay(wallet, 2, { contract: someContract() });
    stellar.pay(wallet, 3);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ asset: 'USDC', rawAmount: '3' }]);
  });

  it('follows the cursors of empty pages', async () => {
    const { stellar, service, wallet, caughtUp } = await setUp();
    stellar.submit([{ parties: [stellarAccount(), wallet], amount: 1 }], { ledger: 25_000 });
    stellar.latestLedger = 36_000;
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ blockHeight: 25_000 }]);
  });

  it('records ledgers that are no longer kept as a gap, goes on, and clears it by a rescan', async () => {
    const { stellar, service, wallet, caughtUp } = await setUp();
    for (const ledger of [2000, 25_000])
      stellar.submit([{ parties: [stellarAccount(), wallet], amount: 1 }], { ledger });
    Object.assign(stellar, { oldestLedger: 5000, latestLedger: 36_000 });
    const gap = { fromBlock: 1001, toBlock: 4999 };
    expect(await caughtUp()).toMatchObject({ gaps: [gap] });
    expect(await service.events('chain.')).toMatchObject([
      { type: 'chain.gap', data: { id: 'stellar', ...gap } },
    ]);
    await until(async () => (await service.metric('asset_sync_chain_gap_blocks{chain="stellar"}')) === 3999);

    stellar.oldestLedger = 3000;
    expect(await service.run('chains/stellar/rescans', gap)).toMatchObject({
      status: 'FAILED',
      progress: { done: 2000, failed: 1999 },
    });
    expect(await service.get('chains/stellar')).toMatchObject({ gaps: [{ fromBlock: 1001, toBlock: 2999 }] });
    stellar.oldestLedger = 2;
    expect(await service.run('chains/stellar/rescans', gap)).toMatchObject({ status: 'SUCCEEDED' });
    expect(await service.get('chains/stellar')).toMatchObject({ gaps: [] });
    expect(await service.transfers()).toMatchObject([
      { blockHeight: 2000, historical: false },
      { blockHeight: 25_000 },
    ]);
  });

  it('records no gap while another endpoint keeps the ledgers', async () => {
    const [short, long] = await Promise.all([
      started(new FakeStellar().listen()),
      started(new FakeStellar().listen()),
    ]);
    const service = await Service.start({ chains: { stellar: short.chain({ rpc: [short.url, long.url] }) } });
    const { address } = await service.watch('stellar', stellarAccount());
    long.submit([{ parties: [stellarAccount(), address], amount: 1 }], { ledger: 2000 });
    long.latestLedger = 6000;
    Object.assign(short, { oldestLedger: 5000, latestLedger: 6000 });
    expect(await service.chainWhere('stellar', { confirmedHeight: 6000 })).toMatchObject({ gaps: [] });
    expect(await service.transfers()).toHaveLength(1);
  });

  it('says so when a catch-up reaches further back than the node', async () => {
    const { stellar, service, caughtUp } = await setUp();
    const wallet = stellarAccount();
    stellar.pay(wallet, 1);
    stellar.oldestLedger = 900;
    await caughtUp();
    const { id } = await service.watch('stellar', wallet, { fromBlock: 500 });
    expect(await service.runsEnded()).toMatchObject([
      { status: 'FAILED', lastError: expect.stringContaining('no ledgers before 900') },
    ]);
    expect(await service.transfers()).toHaveLength(1);
    expect(await service.run(`addresses/${id}/sync`)).toMatchObject({ status: 'SUCCEEDED' });
  });

  it('waits for a node that is a little behind, and halts when the network has been reset', async () => {
    const { stellar, service, wallet, caughtUp } = await setUp();
    stellar.latestLedger = 30_000;
    await caughtUp();
    stellar.latestLedger = 29_000;
    await service.chainWhere('stellar', { status: 'DOWN', lastError: expect.stringContaining('behind') });
    stellar.latestLedger = 50;
    await service.chainWhere('stellar', { status: 'HALTED', lastError: expect.stringContaining('reset') });
    stellar.pay(wallet, 1);
    await service.post('chains/stellar/resume', { fromBlock: 2 });
    await service.transfersBecome([{ blockHeight: 51, historical: false }]);
  });

  it('finds out a node that emits no events for classic payments', async () => {
    const stellar = Object.assign(await started(new FakeStellar().listen()), { emitsClassicEvents: false });
    stellar.pay(stellarAccount(), 1);
    const service = await Service.start({ chains: { stellar: stellar.chain() } });
    await service.chainWhere('stellar', {
      status: 'DOWN',
      scannedHeight: null,
      lastError: expect.stringContaining('EMIT_CLASSIC_EVENTS'),
    });
  });
});

describe('memos', () => {
  it('need the bare address first, and an M address is the same as its id', async () => {
    const { service, bare } = await setUp();
    const register = (body: object) =>
      service.request('POST', `accounts/${bare.accountId}/addresses`, { chainId: 'stellar', ...body });
    expect(await register({ address: stellarAccount(), memo: '1' })).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining('without a memo first') },
    });
    const muxed = new MuxedAccount(new Account(bare.address, '0'), '42').accountId();
    const { body } = await register({ address: muxed.toLowerCase() });
    expect(body).toMatchObject({ address: bare.address, memo: '42' });
    expect(await register({ address: bare.address, memo: '42' })).toMatchObject({ status: 409 });
    expect(await register({ address: muxed, memo: '43' })).toMatchObject({ status: 400 });
    expect(await register({ address: bare.address, memo: 'x'.repeat(29) })).toMatchObject({ status: 400 });
    expect(await service.all(`addresses?address=${muxed}`)).toEqual([body]);
  });

  it('route incoming payments, arrive exactly, and fall to the bare address', async () => {
    const { stellar, service, wallet, bare, caughtUp } = await setUp();
    const [hash, largest] = [randomBytes(32), '18446744073709551615'];
    const owners = new Map([[bare.id, 'bare']]);
    for (const memo of ['1234', largest, ' é ', hash.toString('hex').toUpperCase()])
      owners.set((await service.watch('stellar', wallet, { memo })).id, memo.toLowerCase());
    owners.set((await service.watch('stellar', wallet, { memo: 'xlm only', asset: 'XLM' })).id, 'xlm only');

    const cases: [xdr.ScVal | undefined, string, string | null, string | null][] = [
      [id('1234'), '1234', 'id', '1234'],
      [text('1234'), '1234', 'text', '1234'],
      [id(largest), largest, 'id', largest],
      [text(' é '), ' é ', 'text', ' é '],
      [xdr.ScVal.scvBytes(hash), hash.toString('hex'), 'bytes', hash.toString('hex')],
      [undefined, 'bare', null, null],
      [text('01234'), 'bare', 'text', '01234'],
      [text(''), 'bare', 'text', ''],
      [text('xlm only'), 'bare', 'text', 'xlm only'],
      [text(Buffer.from([0x12, 0x34])), 'bare', 'bytes', '1234'],
      [text(Buffer.from([0x61, 0, 0xff])), 'bare', 'bytes', '6100ff'],
    ];
    for (const [memo] of cases) stellar.pay(wallet, 1, { memo });
    stellar.submit([{ parties: [wallet, stellarAccount()], amount: 1, memo: id('1234') }]);
    await caughtUp();
    const stored = (await service.transfers()).map(({ addressId, memoType, memo }) => [
      owners.get(addressId),
      memoType,
      memo,
    ]);
    expect(stored).toEqual([...cases.map((each) => each.slice(1)), ['bare', 'id', '1234']]);
  });

  it('are caught up one by one, and announce nothing under the bare address from before its fromBlock', async () => {
    const { stellar, service, caughtUp } = await setUp();
    const shared = stellarAccount();
    for (const memo of ['1', '2', '3']) stellar.pay(shared, 1, { memo: id(memo) });
    await caughtUp();
    await service.watch('stellar', shared);
    const catchUp = async (memo: string) => {
      const { accountId } = await service.watch('stellar', shared, { memo, fromBlock: 2 });
      await service.runsEnded();
      return { data: { accountId, memo } };
    };
    const announced = [await catchUp('1'), await catchUp('2')];
    await service.run('chains/stellar/rescans', { fromBlock: 2 });
    await catchUp('3');
    expect(await service.events('transfer.')).toMatchObject(announced);
  });

  it('that are registered later neither take over nor double a stored deposit', async () => {
    const { stellar, service, wallet, bare, caughtUp } = await setUp();
    stellar.pay(wallet, 1, { memo: id('7') });
    await caughtUp();
    await service.watch('stellar', wallet, { memo: '7', fromBlock: 2 });
    await service.runsEnded();
    expect(await service.transfers()).toMatchObject([{ accountId: bare.accountId }]);
  });
});

describe('a watched Stellar transaction', () => {
  it('ends CONFIRMED or FAILED, by either hash of a fee bump', async () => {
    const { stellar, service } = await setUp();
    const innerHash = 'ab'.repeat(32);
    const watch = (txHash: string) => service.post('watched-transactions', { chainId: 'stellar', txHash });
    const inner = await watch(innerHash.toUpperCase());
    const outer = await watch(stellar.submit([], { innerHash }));
    const failed = await watch(stellar.submit([], { succeeded: false }));
    for (const each of [inner, outer])
      await service.eventually(`watched-transactions/${each.id}`, { status: 'CONFIRMED', blockHeight: 1001 });
    await service.eventually(`watched-transactions/${failed.id}`, {
      status: 'FAILED',
      error: expect.any(String),
    });
  });
});
