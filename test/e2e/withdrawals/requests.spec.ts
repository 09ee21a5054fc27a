import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { WithdrawalJudge } from '../../../src/modules/withdrawals';
import { randomAddress } from '../../../tools/devkit/anvil';
import { basicAuthorization } from '../../../tools/devkit/api-client';
import { until } from '../../../tools/devkit/wait';
import { ADMIN } from '../../support/api';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { EvmWallet, type Signed, tokenTransfer } from '../../support/evm-wallet';
import { tellTruth } from '../../support/lies';
import { blocksOf } from '../../support/manual';
import type { Service } from '../../support/service';
import { gate } from '../../support/sync-run-setup';
import { someHash } from '../../support/watch-setup';
import { offer, owe, type Owed, storyOf, withdrawalBecomes, withdrawalOf } from '../../support/withdrawals';

describe('a withdrawal', () => {
  let net: Devnet;
  let service: Service;
  let wallet: EvmWallet;
  let owed: Owed;

  cleanUpAfterSuite();
  beforeAll(async () => {
    net = await Devnet.start();
    const env = { WATCHED_TX_TTL_SECS: '1', ASSET_SYNC_WATCH_RETENTION: '1h' };
    service = await net.serve({ finality: 1 }, { env });
  });
  beforeEach(async () => {
    wallet = await EvmWallet.funded(net.anvil);
    await net.pay(wallet.address, 1000);
    owed = owe(randomAddress(), 'T', '0.000005');
  });

  const payment = (nonce: number, units = 5n) => wallet.sign(nonce, tokenTransfer(net.token, owed.to, units));
  const tell = ({ raw }: { raw: string }, more?: object) => offer(service, 'dev', raw, [owed], more);
  const becomes = (expected: object) => withdrawalBecomes(service, owed, expected);
  const resolve = async (paid: boolean, more?: object) =>
    service.request('POST', `withdrawals/${(await withdrawalOf(service, owed)).id}/resolve`, {
      paid,
      reason: 'Checked by hand',
      ...more,
    });
  const refusal = (code: string, status = 409) => ({ status, body: { code } });

  async function cancelled() {
    await tell(await payment(0));
    await (await wallet.cancel(0)).send();
    await becomes({ status: 'UNPAID' });
  }

  it('is paid once by the code in the manual, however often an event comes', async () => {
    let losesNext = true;
    const signed = new Map<string, Signed>();
    const ownWallet = {
      sign: async () => {
        const nonce = Number(await net.anvil.rpc('eth_getTransactionCount', wallet.address, 'latest'));
        const transaction = await payment(nonce);
        signed.set(transaction.raw, transaction);
        return transaction.raw;
      },
      send: async (raw: string) => {
        await (losesNext ? await wallet.cancel(0) : signed.get(raw)!).send();
        losesNext = false;
      },
    };
    const headers = { authorization: basicAuthorization(ADMIN), 'content-type': 'application/json' };
    const code = `${blocksOf('docs/withdrawals.md', 'js')[0]!} return { pay, onEvent };`;
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- The manual's code is the subject.
    const { pay, onEvent } = new Function('url', 'headers', 'wallet', code)(service.url, headers, ownWallet);

    await pay({ chainId: 'dev', ...owed });
    await becomes({ status: 'UNPAID' });
    const [unpaid] = await service.events('withdrawal.unpaid');
    for (let repeat = 0; repeat < 3; repeat++) await onEvent(unpaid);
    await becomes({ status: 'PAID', paidBy: [expect.any(String)] });
    await onEvent(unpaid);
    expect(await net.anvil.balance(owed.to, net.token)).toBe(5n);
    expect(await storyOf(service, owed)).toEqual(['UNPAID', 'PENDING', 'PAID']);
  });

  it('takes a repeat and a fee bump, and stores nothing of what it refuses', async () => {
    const [first, bump, rival, tooMuch] = [
      await payment(0),
      await payment(0),
      await payment(1),
      await payment(0, 6n),
    ];
    const other = owe(owed.to, 'T', '0.000001');
    expect([await tell(first), await tell(first), await tell(bump), await tell(first)]).toMatchObject(
      [201, 200, 201, 200].map((status) => ({ status })),
    );
    expect([
      await tell(rival),
      await offer(service, 'dev', { txHash: rival.hash }, [other, owed]),
      await tell(tooMuch),
      await offer(service, 'dev', tooMuch.raw, [{ ...owed, amount: '0.000006' }]),
      await offer(service, 'dev', tooMuch.raw, [other, other]),
      await tell(first, { txHash: rival.hash }),
      await tell(first, { from: wallet.address, nonce: 1 }),
    ]).toMatchObject([
      refusal('would_pay_twice'),
      { status: 409, body: { errors: [{ field: 'withdrawals[1]' }] } },
      { status: 400, body: { errors: [{ field: 'withdrawals[0]' }] } },
      refusal('withdrawal_conflict'),
      { status: 400, body: { errors: [{ field: 'withdrawals[1].reference' }] } },
      { status: 400, body: { errors: [{ field: 'txHash' }] } },
      { status: 400, body: { errors: [{ field: 'nonce' }] } },
    ]);
    expect(await withdrawalOf(service, owed)).toMatchObject({
      attempts: [{ txHash: first.hash }, { txHash: bump.hash }],
    });
    expect(await withdrawalOf(service, other)).toBeUndefined();
    expect(await service.all(`watched-transactions?txHash=${rival.hash}`)).toEqual([]);
  });

  it('takes only one of several rival retries, on any replicas', async () => {
    await cancelled();
    const replicas = [service, await service.replica()];
    const rivals = await Promise.all([1, 2, 3, 4, 5, 6].map((nonce) => payment(nonce)));
    const answers = await Promise.all(
      rivals.map(({ raw }, index) => offer(replicas[index % 2]!, 'dev', raw, [owed])),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409, 409]);
    await replicas[1]!.stop();
  });

  it('is in review if a retry finds that our wallet has paid it meanwhile, until a person claims that', async () => {
    await service.watch('dev', wallet.address);
    await cancelled();
    const byHand = await payment(1);
    await byHand.send();
    await service.transfersBecome([{}], `txHash=${byHand.hash}`);
    expect(await tell(await payment(2))).toMatchObject(refusal('would_pay_twice'));
    const { version } = await becomes({ reason: 'UNCLAIMED_PAYMENT', inQuestion: [byHand.hash] });

    expect(await resolve(true, { version: version - 1 })).toMatchObject(refusal('withdrawal_changed'));
    const resolved = { status: 200, body: { status: 'PAID', paidBy: [byHand.hash] } };
    expect([await resolve(true), await resolve(true), await resolve(false)]).toMatchObject([
      resolved,
      resolved,
      refusal('withdrawal_decided'),
    ]);
    expect(await service.all(`audit-log?targetId=${(await withdrawalOf(service, owed)).id}`)).toMatchObject([
      { action: 'withdrawal.resolve', after: { status: 'PAID', reason: 'Checked by hand' } },
    ]);
  });

  it("is unpaid beside our wallet's equal payment for another withdrawal", async () => {
    await service.watch('dev', wallet.address);
    const twin = owe(owed.to, 'T', owed.amount);
    const [first, second] = [await payment(0), await payment(1)];
    await offer(service, 'dev', first.raw, [twin]);
    await tell(second);
    await first.send();
    await (await wallet.cancel(1)).send();
    await becomes({ status: 'UNPAID' });
  });

  it('can be written off only while no node has its attempt, and is in review if that pays after all', async () => {
    const [lost, retry] = [await payment(0), await payment(1)];
    await tell(lost);
    await net.anvil.rpc('evm_setAutomine', false);
    await lost.send();
    expect(await resolve(false)).toMatchObject(refusal('attempt_is_live'));
    await net.anvil.rpc('anvil_dropTransaction', lost.hash);
    await net.anvil.rpc('evm_setAutomine', true);
    expect(await resolve(false)).toMatchObject({ body: { status: 'UNPAID' } });

    expect([await tell(retry), await tell(lost)]).toMatchObject([
      { status: 201 },
      refusal('would_pay_twice'),
    ]);
    await lost.send();
    await retry.send();
    await becomes({ status: 'NEEDS_REVIEW', reason: 'PAID_TWICE' });
    await until(
      async () => await service.metric('asset_sync_open_withdrawals{chain="dev",status="NEEDS_REVIEW"}'),
    );
    expect(await resolve(false)).toMatchObject(refusal('withdrawal_decided'));
    expect(await resolve(true)).toMatchObject({ body: { status: 'PAID', paidBy: [lost.hash, retry.hash] } });
  });

  it('records with alreadySent an attempt that it would refuse', async () => {
    const [first, second] = [await payment(0), await payment(1)];
    await tell(first);
    await first.send();
    await second.send();
    expect(await tell(second, { alreadySent: true })).toMatchObject({ status: 201 });
    await becomes({ reason: 'PAID_TWICE' });
  });

  it('refuses the repeat of an attempt that was never sent, once another may pay or has paid', async () => {
    const [byHand, unsent] = [await payment(0), await payment(1)];
    await tell(unsent);
    await tell(byHand, { alreadySent: true });
    expect(await tell(unsent)).toMatchObject(refusal('would_pay_twice'));
    await byHand.send();
    await becomes({ status: 'PAID' });
    expect([await tell(unsent), await tell(byHand)]).toMatchObject([
      refusal('would_pay_twice'),
      { status: 200 },
    ]);
  });

  it('is not unpaid on a nonce that the caller typed, and is once the signed transaction bears that out', async () => {
    const attempt = await payment(0);
    await offer(service, 'dev', { txHash: attempt.hash, from: wallet.address, nonce: 0 }, [owed]);
    await (await wallet.cancel(0)).send();
    await becomes({ reason: 'UNKNOWN_OUTCOME' });
    await tell(attempt);
    await becomes({ status: 'UNPAID' });
  });

  it('is pending again if the signed transaction shows that the typed nonce was wrong', async () => {
    const attempt = await payment(1);
    await offer(service, 'dev', { txHash: attempt.hash, from: wallet.address, nonce: 0 }, [owed]);
    await (await wallet.cancel(0)).send();
    await becomes({ reason: 'UNKNOWN_OUTCOME' });
    expect(await tell(attempt)).toMatchObject({ body: { status: 'PENDING', nonce: 1, paid: null } });
    await becomes({ status: 'PENDING' });
    await attempt.send();
    await becomes({ status: 'PAID' });
    expect(await storyOf(service, owed)).toEqual(['NEEDS_REVIEW', 'PENDING', 'PAID']);
  });

  it('is pending again when the block that paid it leaves the chain', async () => {
    const attempt = await payment(0);
    const { body: watch } = await tell(attempt);
    const fork = await net.anvil.forkPoint();
    await attempt.send();
    await becomes({ status: 'PAID' });
    await service.request('DELETE', `watched-transactions/${watch.id}`);
    await service.chainWhere('dev', { scannedHeight: await net.anvil.height() });
    await fork();
    await net.anvil.mine(2);
    await becomes({ status: 'PENDING', paidBy: [] });
    await attempt.send();
    await becomes({ status: 'PAID', paidBy: [attempt.hash] });
    expect(await storyOf(service, owed)).toEqual(['PAID', 'PENDING', 'PAID']);
  });

  it('is pending again when a reorg takes the block by which a person resolved it', async () => {
    const fork = await net.anvil.forkPoint();
    const attempt = await payment(0);
    await offer(service, 'dev', { txHash: attempt.hash, from: wallet.address, nonce: 0 }, [owed]);
    await (await wallet.cancel(0)).send();
    await becomes({ reason: 'UNKNOWN_OUTCOME' });
    await resolve(false);
    await fork();
    await net.anvil.mine(2);
    expect(await becomes({ attempts: [{ result: 'OPEN' }] })).toMatchObject({ status: 'PENDING' });
  });

  it('is pending again when a reorg takes the attempt whose other amount a person accepted', async () => {
    const fork = await net.anvil.forkPoint();
    const short = await payment(0, 4n);
    await offer(service, 'dev', { txHash: short.hash }, [owed]);
    await short.send();
    await becomes({ reason: 'OTHER_AMOUNT' });
    expect(await resolve(true)).toMatchObject({ body: { status: 'PAID', paidBy: [short.hash] } });
    await fork();
    await net.anvil.mine(2);
    expect(await becomes({ attempts: [{ result: 'OPEN' }] })).toMatchObject({ status: 'PENDING' });
  });

  it('is not paid by a block that the follower has not read, and so could not see leave', async () => {
    const attempt = await payment(0);
    const path = `watched-transactions/${(await tell(attempt)).body.id}`;
    // A refusal would not stop the follower, which then reads receipts.
    const logs = gate();
    net.proxy.onCall = ({ method }, honest) =>
      method === 'eth_getLogs' ? logs.opened.then(honest) : honest();
    const fork = await net.anvil.forkPoint();
    await attempt.send();
    await service.eventually(path, { blockHeight: await net.anvil.height() });
    await fork();
    await net.anvil.mine();
    await (await wallet.cancel(0)).send();
    tellTruth(net.proxy);
    logs.open();
    await becomes({ status: 'UNPAID' });
    expect(await storyOf(service, owed)).toEqual(['UNPAID']);
  });

  it('is not paid by what was looked up before a reorg, and is judged after it', async () => {
    const attempt = await payment(0);
    const { body: watch } = await tell(attempt);
    await service.eventually(`watched-transactions/${watch.id}`, { status: 'EXPIRED' });
    const judging = jest.spyOn(WithdrawalJudge.prototype, 'judgeSome').mockImplementation(() => sleep(20));
    const fork = await net.anvil.forkPoint();
    await attempt.send();
    await service.eventually(`watched-transactions/${watch.id}`, { status: 'CONFIRMED' });
    await fork();
    await (await wallet.cancel(0)).send();
    await net.anvil.mine();
    await service.chainWhere('dev', { scannedHeight: await net.anvil.height() });
    judging.mockRestore();
    await becomes({ status: 'UNPAID' });
  });

  it('is in review if its nonce was used by an equal payment from before it was owed', async () => {
    const earlier = await payment(0);
    await earlier.send();
    await service.chainWhere('dev', { scannedHeight: await net.anvil.height() });
    await tell(await payment(0));
    await becomes({ reason: 'UNCLAIMED_PAYMENT', inQuestion: [earlier.hash] });
  });

  it('is listed and exported, keeps no signed bytes, and is not paid again once its reference is erased', async () => {
    owed.reference = `=${owed.reference}`;
    const attempt = await payment(0);
    await tell(attempt);
    const erase = () => service.request('POST', 'erasures', { text: owed.reference });
    expect(await erase()).toMatchObject(refusal('withdrawal_undecided'));
    await attempt.send();
    const paid = await becomes({ status: 'PAID' });
    for (const filter of [`txHash=${attempt.hash.toUpperCase()}`, `to=${owed.to}&status=PAID&chainId=dev`])
      expect(await service.all(`withdrawals?${filter}`)).toEqual([paid]);
    expect(
      parse(await service.get<string>(`withdrawals.csv?to=${owed.to}`), { columns: true }),
    ).toMatchObject([
      { reference: `'${owed.reference}`, amount: owed.amount, paidBy: attempt.hash, attempts: attempt.hash },
    ]);

    expect(await erase()).toMatchObject({ body: { withdrawals: 1 } });
    const tables = await service.sql(`SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`);
    const rows = await service.sql(
      tables.map(({ tablename }) => `SELECT t::text FROM ${tablename} t`).join(' UNION ALL '),
    );
    const stored = JSON.stringify(rows);
    const signature = attempt.raw.slice(-64);
    expect([attempt.hash, owed.reference, signature].map((text) => stored.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
    expect(await tell(await payment(1))).toMatchObject(refusal('would_pay_twice'));
  });

  // The service that this restarts ends with the test, so it comes last.
  it('is still paid by an attempt whose term and retention are over, and whose watch cannot be deleted', async () => {
    const attempt = await payment(0);
    const path = `watched-transactions/${(await tell(attempt)).body.id}`;
    const { body: plain } = await service.request('POST', 'watched-transactions', {
      chainId: 'dev',
      txHash: someHash(),
    });
    for (const each of [path, `watched-transactions/${plain.id}`])
      await service.eventually(each, { status: 'EXPIRED' });
    await service.sql(
      `UPDATE watched_transactions SET finished_at = now() - interval '2 hours' WHERE status = 'EXPIRED'`,
    );
    service = await service.restart();
    await until(
      async () => (await service.request('GET', `watched-transactions/${plain.id}`)).status === 404,
    );

    expect(await service.request('DELETE', path)).toMatchObject(refusal('attempt_unfinished'));
    expect(await tell(await payment(1))).toMatchObject(refusal('would_pay_twice'));
    await until(
      async () =>
        (await service.metric('asset_sync_oldest_pending_withdrawal_age_seconds{chain="dev"}'))! > 1,
    );
    await attempt.send();
    await becomes({ status: 'PAID', paidBy: [attempt.hash] });
    expect((await service.request('DELETE', path)).status).toBe(204);
    expect(await withdrawalOf(service, owed)).toMatchObject({ status: 'PAID' });
  });
});
