import { until } from '../../../tools/devkit/wait';
import { describeWithBitcoind, type Outpoint, type Payment, Regtest } from '../../support/bitcoin/regtest';
import type { Signed } from '../../support/evm-wallet';
import { Service } from '../../support/service';
import { offer, type Owed, owe, storyOf, withdrawalBecomes } from '../../support/withdrawals';

const FINALITY = 2;

// The tests share one node and one service, and each has coins of its own.
describeWithBitcoind('a withdrawal on Bitcoin', () => {
  let net: Regtest;
  let service: Service;
  let hot: string;

  beforeAll(async () => {
    net = await Regtest.start();
    service = await Service.start({ chains: { btc: net.chain({ finality: FINALITY }) } });
    await service.chainWhere('btc', { status: 'UP' });
  });
  beforeEach(async () => {
    hot = await net.address();
  });

  const owed = async (amount = '0.1') => owe(await net.address(), 'BTC', amount);
  const output = ({ to, amount }: Owed): Payment => [to, amount];
  const tell = (raw: string, all: Owed[]) => offer(service, 'btc', raw, all);
  const becomes = (each: Owed, expected: object) => withdrawalBecomes(service, each, expected);
  const settle = async () => service.chainWhere('btc', { scannedHeight: await net.mine(FINALITY) });

  /** A coin of 1 BTC at the hot wallet, mined. */
  async function coin(type?: string): Promise<Outpoint> {
    const [funded] = await net.pay([type ? await net.address(type) : hot, '1']);
    await net.mine();
    return funded!;
  }

  async function accept(signed: Signed, all: Owed[]): Promise<Signed> {
    expect(await tell(signed.raw, all)).toMatchObject({ status: 201, body: { txHash: signed.hash } });
    return signed;
  }

  it('is paid by its signed transaction, whatever the kinds of its inputs and payees', async () => {
    const types = ['legacy', 'p2sh-segwit', 'bech32', 'bech32m'];
    const [inputs, all] = [[] as Outpoint[], [] as Owed[]];
    for (const type of types) {
      inputs.push(await coin(type));
      all.push(owe(await net.address(type), 'BTC', '0.1'));
    }
    const signed = await net.signed(inputs, ...all.map(output), ['data', 'abcd'], [hot, '3.5999']);
    await (await accept(signed, all)).send();
    await settle();
    for (const each of all) await becomes(each, { status: 'PAID', paidBy: [signed.hash] });
  });

  it('is refused with a reason unless the bytes are one signed transaction that pays it', async () => {
    const [inputs, payment] = [[await coin('legacy')], await owed('0.9999')];
    const outputs = [{ [payment.to]: payment.amount }];
    const { raw } = await net.signed(inputs, output(payment));
    for (const [given, reason] of [
      [await net.rpc('createpsbt', inputs, outputs), 'PSBT'],
      [await net.rpc('createrawtransaction', inputs, outputs), 'not signed'],
      [`${raw}00`, 'cannot be read'],
      [raw.slice(0, -2), 'cannot be read'],
      [(await net.signed(inputs, [hot, '0.9999'])).raw, 'pay'],
    ]) {
      const { status, body } = await tell(given, [payment]);
      expect([status, body.detail]).toEqual([400, expect.stringContaining(reason)]);
    }
    await accept(await net.signed(inputs, output(payment)), [payment]);
  });

  it('is unpaid if a fee bump of its batch leaves it out, and only then takes a retry', async () => {
    const [first, second, all] = [await coin(), await coin(), [await owed(), await owed(), await owed()]];
    const [left, kept] = [all[1]!, all.toSpliced(1, 1)];
    await (await accept(await net.signed([first], ...all.map(output), [hot, '0.6999']), all)).send();
    const bump = await accept(await net.signed([first], ...kept.map(output), [hot, '0.799']), kept);
    await bump.send();
    const retry = await net.signed([second], output(left), [hot, '0.8999']);
    expect(await tell(retry.raw, [left])).toMatchObject({ status: 409, body: { code: 'would_pay_twice' } });

    await settle();
    for (const each of kept) await becomes(each, { status: 'PAID', paidBy: [bump.hash] });
    await becomes(left, { status: 'UNPAID' });
    await (await accept(retry, [left])).send();
    await settle();
    await becomes(left, { status: 'PAID', paidBy: [retry.hash] });
  });

  it.each([
    ['is paid if the bump is known', true, 'PAID'],
    ['needs a review if only the wallet is', false, 'NEEDS_REVIEW'],
  ])(
    'whose first coin is cancelled, while the coin of its bump pays it, %s',
    async (_name, isTold, status) => {
      if (!isTold) await service.watch('btc', hot);
      const [first, second, payment] = [await coin(), await coin(), await owed()];
      await (await accept(await net.signed([first], output(payment), [hot, '0.8999']), [payment])).send();
      const bump = await net.signed([first, second], output(payment), [hot, '1.899']);
      if (isTold) await accept(bump, [payment]);
      await bump.send();
      await net.spend([first], [hot, '0.99']);
      const third = await net.spend([second], output(payment), [hot, '0.8999']);
      await settle();
      const rest = isTold ? { paidBy: [third] } : { reason: 'UNCLAIMED_PAYMENT', inQuestion: [third] };
      await becomes(payment, { status, ...rest });
      expect(await storyOf(service, payment)).toEqual([status]);
    },
  );

  it('is paid by a replacement that was mined long before its inputs were told', async () => {
    const [funding, payment] = [await coin(), await owed()];
    const { raw, hash } = await net.signed([funding], output(payment), [hot, '0.8999']);
    await offer(service, 'btc', { txHash: hash }, [payment]);
    const bump = await net.spend([funding], output(payment), [hot, '0.899']);
    const head = await net.mine(20);
    const passed = 'SELECT FROM watched_transactions WHERE tx_hash = $1 AND since_height > $2';
    await until(async () => (await service.sql(passed, [hash, head - 5])).length > 0);
    await tell(raw, [payment]);
    await becomes(payment, { status: 'PAID', paidBy: [bump] });
  });

  it('is unpaid once the replacement of its parent is final', async () => {
    const [funding, payment] = [await coin(), await owed()];
    const txid = await net.spend([funding], [hot, '0.9999']);
    const child = await net.signed([{ txid, vout: 0 }], output(payment), [hot, '0.8998']);
    await (await accept(child, [payment])).send();
    const kept = `SELECT FROM watched_transactions WHERE tx_hash = $1 AND request ? 'ancestors'`;
    await until(async () => (await service.sql(kept, [child.hash])).length > 0);

    const replacedBy = await net.spend([funding], [hot, '0.99']);
    await settle();
    await becomes(payment, { status: 'UNPAID' });
    expect(await service.all(`watched-transactions?txHash=${child.hash}`)).toMatchObject([
      { status: 'REPLACED', replacedBy },
    ]);
  });

  it('is left to a person if its parent was replaced before any look-up', async () => {
    const [funding, payment] = [await coin(), await owed()];
    const txid = await net.spend([funding], [hot, '0.9999']);
    const child = await net.signed([{ txid, vout: 0 }], output(payment), [hot, '0.8998']);
    await net.spend([funding], [hot, '0.99']);
    await accept(child, [payment]);
    await settle();
    const { id } = await becomes(payment, { status: 'PENDING' });
    await service.post(`withdrawals/${id}/resolve`, { paid: false, reason: 'Its parent was replaced' });
    await becomes(payment, { status: 'UNPAID' });
  });
});
