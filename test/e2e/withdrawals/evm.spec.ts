import { callData, randomAddress } from '../../../tools/devkit/anvil';
import { Devnet } from '../../support/devnet';
import { batchPayment, EvmWallet, type Signed, tokenTransfer } from '../../support/evm-wallet';
import type { Service } from '../../support/service';
import { offer, type Owed, owe, storyOf, withdrawalBecomes } from '../../support/withdrawals';

const UNIT = 10n ** 6n;

// The tests share one node and one service, and each has a wallet of its own.
describe('a withdrawal on an EVM chain', () => {
  let net: Devnet;
  let service: Service;
  let wallet: EvmWallet;
  let batch: string;

  beforeAll(async () => {
    net = await Devnet.start();
    batch = await net.anvil.deploy('Batch');
    await net.pay(batch, 10_000n * UNIT);
    service = await net.serve({ finality: 1 });
  });
  beforeEach(async () => {
    wallet = await EvmWallet.funded(net.anvil);
    await net.pay(wallet.address, 10_000n * UNIT);
  });

  const owed = (amount: number, to = randomAddress()) => owe(to, 'T', String(amount));
  const rawAmountOf = ({ amount }: Owed) => BigInt(amount) * UNIT;
  const signPayment = (nonce: number, each: Owed) =>
    wallet.sign(nonce, tokenTransfer(net.token, each.to, rawAmountOf(each)));
  const signBatch = (nonce: number, all: Owed[]) => {
    const payments = all.map((each): [string, bigint] => [each.to, rawAmountOf(each)]);
    return wallet.sign(nonce, batchPayment(batch, net.token, payments));
  };
  const tell = ({ raw }: Signed, all: Owed[], more?: object) => offer(service, 'dev', raw, all, more);
  const becomes = (each: Owed, expected: object) => withdrawalBecomes(service, each, expected);
  const mine = async (signed: Signed) => net.anvil.receipt((await signed.send()) as string);

  /** Gives the watch's path. */
  async function accept(signed: Signed, all: Owed[], more?: object): Promise<string> {
    const { status, body } = await tell(signed, all, more);
    expect([status, body]).toMatchObject([201, { txHash: signed.hash }]);
    return `watched-transactions/${body.id}`;
  }

  /** The `paid` of each watch, once all have ended. */
  async function paidOf(watches: string[]): Promise<unknown[]> {
    const ended = { status: expect.stringMatching(/CONFIRMED|REPLACED/) };
    return (await Promise.all(watches.map((path) => service.eventually(path, ended)))).map(
      ({ paid }) => paid,
    );
  }

  it('is paid by its signed transaction, which must pay what is owed', async () => {
    const payment = owed(12);
    expect(await tell(await signPayment(0, owed(12)), [payment])).toMatchObject({ status: 400 });
    const signed = await signPayment(0, payment);
    await accept(signed, [payment]);
    await mine(signed);
    await becomes(payment, { status: 'PAID', paidBy: [signed.hash] });
  });

  it('is unpaid once after two fee bumps and a cancellation, and only then takes a retry', async () => {
    const [payment, watches] = [owed(900), [] as string[]];
    for (let bumps = 0; bumps <= 2; bumps++)
      watches.push(await accept(await signPayment(0, payment), [payment]));
    const retry = await signPayment(1, payment);
    expect(await tell(retry, [payment])).toMatchObject({ status: 409, body: { code: 'would_pay_twice' } });

    await mine(await wallet.cancel(0));
    await becomes(payment, { status: 'UNPAID' });
    expect((await paidOf(watches)).filter((paid) => paid !== null)).toEqual([false]);
    await accept(retry, [payment]);
    await mine(retry);
    await becomes(payment, { status: 'PAID', paidBy: [retry.hash] });
    expect(await storyOf(service, payment)).toEqual(['UNPAID', 'PENDING', 'PAID']);
  });

  it('is paid by a fee bump that nobody told of', async () => {
    const payment = owed(7);
    await accept(await signPayment(0, payment), [payment]);
    const { hash } = await mine(await signPayment(0, payment));
    await becomes(payment, { status: 'PAID', paidBy: [hash] });
  });

  it('is unpaid if an equal one to the same payee took its nonce', async () => {
    const [lost, won] = [owed(100), owed(100)];
    won.to = lost.to;
    const [loser, winner] = [await signPayment(0, lost), await signPayment(0, won)];
    const watches = [
      await accept(loser, [lost], { reference: lost.reference }),
      await accept(winner, [won], { reference: won.reference }),
    ];
    await mine(winner);
    await becomes(won, { status: 'PAID', paidBy: [winner.hash] });
    await becomes(lost, { status: 'UNPAID', paidBy: [] });
    expect(await paidOf(watches)).toEqual([null, true]);
  });

  it.each([
    [true, { status: 'UNPAID' }],
    [false, { status: 'NEEDS_REVIEW', reason: 'UNKNOWN_OUTCOME' }],
  ])('is judged alone if its batch skips it, with selfContained %s', async (selfContained, expected) => {
    const all = [owed(1), owed(2), owed(3)] as const;
    await net.anvil.send({ to: batch, data: callData('Batch', 'skip', all[1].to, true) });
    const signed = await signBatch(0, [...all]);
    await accept(signed, [...all], { selfContained });
    await mine(signed);
    await becomes(all[1], expected);
    for (const each of [all[0], all[2]]) await becomes(each, { status: 'PAID', paidBy: [signed.hash] });
  });

  it('is judged again if selfContained comes after its watch is gone', async () => {
    const skipped = owed(1);
    await net.anvil.send({ to: batch, data: callData('Batch', 'skip', skipped.to, true) });
    const signed = await signBatch(0, [skipped]);
    const { body: watch } = await offer(service, 'dev', signed.raw, [skipped]);
    await mine(signed);
    await becomes(skipped, { reason: 'UNKNOWN_OUTCOME' });
    expect((await service.request('DELETE', `watched-transactions/${watch.id}`)).status).toBe(204);
    await offer(service, 'dev', signed.raw, [skipped], { selfContained: true });
    await becomes(skipped, { status: 'UNPAID' });
  });

  it('is judged in a batch of 150, of which the watch shows 100', async () => {
    const all = Array.from({ length: 150 }, () => owed(1));
    const signed = await signBatch(0, all);
    const watch = await accept(signed, all);
    await mine(signed);
    await becomes(all[149]!, { status: 'PAID' });
    expect(await service.all(`withdrawals?txHash=${signed.hash}&status=PAID`)).toHaveLength(150);
    const { payments, paymentsTruncated } = await service.get(watch);
    expect([payments.length, paymentsTruncated]).toEqual([100, true]);
  });
});
