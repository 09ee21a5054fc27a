import { randomBytes } from 'node:crypto';
import { Asset, StrKey, xdr } from '@stellar/stellar-base';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { FakeStellar, PASSPHRASE, stellarAccount, XLM } from '../../support/fake-stellar';
import { Service } from '../../support/service';
import { followStellar } from '../../support/stellar-setup';

const someContract = () => StrKey.encodeContract(randomBytes(32));

describe('following Stellar', () => {
  it('stores transfers, mints, burns and clawbacks of all kinds of asset as final, and history finds the same', async () => {
    const tokens = Array.from({ length: 26 }, someContract);
    const assets = {
      XLM: { native: true },
      ...Object.fromEntries(
        tokens.map((contract, index) => [`C${index}`, { contract, decimals: 2, checkDecimals: false }]),
      ),
    };
    const { stellar, service, wallet, bare, caughtUp } = await followStellar({ assets });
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
    expect(new Set(await service.eventTypes('transfer.'))).toEqual(new Set(['transfer.confirmed']));
    expect(await service.run(`addresses/${bare.id}/sync`)).toMatchObject({
      status: 'SUCCEEDED',
      eventsSeen: 6,
      eventsChanged: 0,
    });
  });

  it('finds a payment that is not the first operation, and several from inside a contract call', async () => {
    const { stellar, service, wallet } = await followStellar();
    stellar.maxLimit = 2;
    stellar.submit([null, { parties: [stellarAccount(), wallet], amount: 250_000_000 }]);
    stellar.submit([[1, 1, 1, 1, 1].map((amount) => ({ parties: [someContract(), wallet], amount }))]);
    await service.transfersBecome([
      { amount: '25', eventIndex: 2 ** 32 },
      ...[0, 1, 2, 3, 4].map((eventIndex) => ({ eventIndex })),
    ]);
  });

  it('knows an asset only by its contract id', async () => {
    const { stellar, service, wallet, caughtUp } = await followStellar();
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
    const { stellar, service, wallet, caughtUp } = await followStellar();
    stellar.submit([{ parties: [stellarAccount(), wallet], amount: 1 }], { ledger: 25_000 });
    stellar.latestLedger = 36_000;
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ blockHeight: 25_000 }]);
  });

  it('records ledgers that are no longer kept as a gap, goes on, and clears it by a rescan', async () => {
    const { stellar, service, wallet, caughtUp } = await followStellar();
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
    const { stellar, service, caughtUp } = await followStellar();
    const wallet = stellarAccount();
    stellar.pay(wallet, 1);
    stellar.oldestLedger = 900;
    await caughtUp();
    const { id } = await service.watch('stellar', wallet, { fromBlock: 500 });
    const [catchUp] = await service.all('sync-runs?automatic=false');
    expect(await service.ended(catchUp.id)).toMatchObject({
      status: 'FAILED',
      lastError: expect.stringContaining('no ledgers before 900'),
    });
    expect(await service.transfers()).toHaveLength(1);
    expect(await service.run(`addresses/${id}/sync`)).toMatchObject({ status: 'SUCCEEDED' });
  });

  it('keeps what a catch-up could not reach as a gap, tells it once, and reads it unasked when a node has it', async () => {
    const { stellar, service, caughtUp } = await followStellar();
    const wallet = stellarAccount();
    stellar.submit([{ parties: [stellarAccount(), wallet], amount: 1 }], { ledger: 600 });
    stellar.oldestLedger = 900;
    await caughtUp();
    await service.watch('stellar', wallet, { fromBlock: 500 });
    const gap = { fromBlock: 500, toBlock: 899, asset: null, reason: expect.stringContaining('before 900') };
    await service.chainWhere('stellar', { unread: [], gaps: [gap] });
    await until(async () => (await service.all('sync-runs?status=FAILED')).length >= 3);
    expect((await service.events()).map(({ type }) => type)).toEqual(['chain.gap', 'sync_run.failed']);

    stellar.oldestLedger = 2;
    await service.transfersBecome([{ blockHeight: 600, historical: false }]);
    await service.chainWhere('stellar', { unread: [], gaps: [] });
  });

  it('waits for a node that is a little behind, and halts when the network has been reset', async () => {
    const { stellar, service, wallet, caughtUp } = await followStellar();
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

  it('is not set back by a resume while its node lags by more than a day', async () => {
    const { stellar, service, caughtUp } = await followStellar();
    stellar.latestLedger = 30_000;
    await caughtUp();
    Object.assign(stellar, { latestLedger: 1000, headAgeSeconds: 29_000 * 5 });
    await service.chainWhere('stellar', { status: 'HALTED' });
    await service.post('chains/stellar/resume', { fromBlock: 2 });
    await service.chainWhere('stellar', { status: expect.stringMatching(/UP|DOWN/) });
    expect(await service.get('chains/stellar')).toMatchObject({ status: 'DOWN', scannedHeight: 30_000 });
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
