import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import {
  depositEvents,
  depositsBecome,
  depositStory,
  outcomesOf,
  sumOfCredits,
  watchAs,
} from '../../support/deposits';
import { MODEL_TOKEN, type ModelPayment, type ModelTransaction } from '../../support/model-chain';
import { followModel } from '../../support/model-setup';
import { offer, owe, withdrawalBecomes } from '../../support/withdrawals';

const STRANGER = `0x${'99'.repeat(20)}`;
const CONTRACT = randomAddress();
const LARGE = 5_000_000_000;

let model: Awaited<ReturnType<typeof followModel>>;
let hot: string;
let gas: string;

beforeAll(async () => {
  const T = {
    contract: MODEL_TOKEN,
    decimals: 6,
    minAmount: '0.000002',
    large: { from: 5000, confirmations: 6 },
  };
  model = await followModel({ chain: { assets: { T, ETH: { native: true, decimals: 18 } } } });
  hot = (await watchAs(model.service, 'HOUSE', 'model')).address;
  gas = (await watchAs(model.service, 'GAS', 'model')).address;
});

const customer = (more: object = {}, address = randomAddress()) =>
  model.service.watch('model', address, more);
const token = (from: string, to: string, amount: number): ModelPayment => ({
  asset: 'T',
  from,
  to,
  amount: BigInt(amount),
});
const coin = (from: string, to: string, amount: number): ModelPayment => ({
  ...token(from, to, amount),
  asset: 'ETH',
});
const sentBy = (by: string, ...payments: ModelPayment[]) => ({
  ...model.chain.transaction(...payments),
  sent: { by, fee: 1n },
});
const storyOf = ({ hash }: ModelTransaction) => depositStory(model.service, hash);
const depositsOf = ({ hash }: ModelTransaction, ...expected: object[]) =>
  depositsBecome(model.service, `txHash=${hash}`, expected);
const purposesOf = async ({ hash }: ModelTransaction) =>
  (await model.service.transfers(`txHash=${hash}`)).map(({ purpose }) => purpose).sort();

async function grow(blocks: number): Promise<void> {
  model.chain.mineEmpty(blocks);
  await model.caughtUp();
}

/** Mines a block, which the service sees at the head and then as final. */
async function confirm(...transactions: ModelTransaction[]): Promise<void> {
  model.chain.mine(...transactions);
  await model.caughtUp();
  await grow(2);
}

/** Replaces the block of the last `confirm`. */
async function reorg(...transactions: ModelTransaction[]): Promise<void> {
  model.chain.rewind(3);
  model.chain.mine(...transactions);
  await grow(3);
}

describe('following a chain', () => {
  it("credits an outsider's payment, and shows each event as the deposit was then", async () => {
    const { service, chain } = model;
    const { id: addressId, address, accountId } = await customer();
    await service.patch(`accounts/${accountId}`, { externalRef: 'ana' });
    const payment = chain.payment(address, 1_500_000);
    await confirm(payment);

    const [transfer] = await service.transfers(`txHash=${payment.hash}`);
    const deposit = {
      id: expect.any(String),
      accountId,
      externalRef: 'ana',
      addressId,
      address,
      memo: null,
      chainId: 'model',
      asset: 'T',
      amount: '1.5',
      rawAmount: '1500000',
      txHash: payment.hash,
      transferId: transfer.id,
      blockHeight: transfer.blockHeight,
      blockTime: transfer.blockTime,
      status: 'CREDITED',
      reason: null,
      explanation: null,
      senders: [STRANGER],
      confirmations: 3,
      requiredConfirmations: 3,
      recovered: false,
      version: 2,
    };
    const [{ id }] = await depositsOf(payment, deposit);
    expect(await service.get(`deposits/${id}`)).toEqual(deposit);
    const events = (await service.events()).filter(({ data }) => data.txHash === payment.hash);
    expect(
      events.map(({ type, data }) => [type, type.startsWith('transfer.') ? data.purpose : data]),
    ).toEqual([
      ['transfer.seen', null],
      ['deposit.pending', { ...deposit, id, status: 'PENDING', confirmations: 1, version: 1 }],
      ['transfer.confirmed', 'DEPOSIT'],
      ['deposit.credited', { ...deposit, id, rawCredit: '1500000' }],
    ]);
    // Consumers keep these ids, so their derivation must never change.
    const variant = (digit: string) => `${transfer.id.slice(0, 19)}${digit}${transfer.id.slice(20)}`;
    expect([id, events[3].id]).toEqual([variant('9'), variant('a')]);
  });

  it("tells customers' money from our own", async () => {
    const { service, chain } = model;
    const [{ address: w, accountId }, { address: v }] = [await customer(), await customer()];
    const topUps = sentBy(gas, coin(gas, CONTRACT, 2), coin(CONTRACT, w, 1), coin(CONTRACT, v, 1));
    const relayed = sentBy(gas, token(STRANGER, w, 300));
    const forwarded = chain.transaction(token(STRANGER, w, 40), token(w, hot, 40));
    const sweep = sentBy(w, token(w, hot, 7));
    const unclear = sentBy(hot, coin(hot, v, 2));
    const returned = sentBy(w, token(CONTRACT, w, 9));
    await confirm(topUps, relayed, forwarded, unclear);
    await confirm(sweep, returned);

    await depositsOf(unclear, {
      status: 'NEEDS_REVIEW',
      reason: 'MAYBE_GAS',
      explanation: expect.stringContaining('top-up'),
    });
    await depositsOf(returned, { status: 'NEEDS_REVIEW', reason: 'OWN_FUNDS' });
    expect(await purposesOf(topUps)).toEqual(Array(3).fill('GAS_TOP_UP'));
    expect([await storyOf(topUps), await storyOf(sweep)]).toEqual([[], []]);
    expect(await purposesOf(forwarded)).toEqual(['DEPOSIT', 'SWEEP', 'SWEEP']);
    expect(sumOfCredits(await service.events(), accountId)).toBe(340n);
    expect(await service.transfers('purpose=SWEEP&direction=INBOUND')).toMatchObject([
      { address: hot },
      { address: hot },
    ]);
    expect(await service.transfers(`purpose=GAS_TOP_UP&accountId=${accountId}`)).toHaveLength(1);
    await until(
      async () =>
        (await service.metric('asset_sync_deposits_in_review{chain="model",reason="MAYBE_GAS"}')) === 1,
    );

    const explained = async ({ hash }: ModelTransaction) =>
      (await service.get(`transactions/${hash}`)).items[0].movements;
    expect(await explained(unclear)).toContainEqual(
      expect.objectContaining({
        purpose: 'DEPOSIT',
        depositStatus: 'NEEDS_REVIEW',
        reviewReason: 'MAYBE_GAS',
      }),
    );
    expect(await explained(topUps)).toContainEqual(
      expect.objectContaining({
        to: w,
        purpose: 'GAS_TOP_UP',
        depositId: null,
        advice: expect.stringContaining('no deposit'),
      }),
    );
  });

  it('knows our own accounts among hundreds of payments in one block', async () => {
    const { address, accountId } = await customer();
    const payments = Array.from({ length: 250 }, () => token(STRANGER, address, 2));
    await confirm(model.chain.transaction(...payments, token(STRANGER, hot, 2)));
    const purposes = (await model.service.transfers(`fromBlock=${model.chain.height - 2}`)).map(
      ({ purpose }) => purpose,
    );
    expect(purposes.sort()).toEqual([...Array(250).fill('DEPOSIT'), 'OTHER']);
    expect(sumOfCredits(await model.service.events(), accountId)).toBe(500n);
  });

  it('sees that a customer paid with an asset that the address does not watch, also when the transfer is held first', async () => {
    const { address } = await customer({ asset: 'T' });
    const swap = model.chain.transaction(coin(address, CONTRACT, 5), token(CONTRACT, address, LARGE));
    await confirm(swap);
    await model.service.transfersBecome(
      [{ hold: 'AWAITING_CONFIRMATIONS', purpose: null }],
      `txHash=${swap.hash}`,
    );
    await grow(3);
    await depositsOf(swap, { status: 'NEEDS_REVIEW', reason: 'OWN_FUNDS' });
  });

  it('credits or drops a held transfer as an admin settles it', async () => {
    const { service, chain } = model;
    const payments = [
      chain.undonePayment((await customer()).address, 5),
      chain.undonePayment((await customer()).address, 6),
    ];
    await confirm(...payments);
    for (const [index, status] of ['CONFIRMED', 'REVERTED'].entries()) {
      const [{ id }] = await service.transfersBecome(
        [{ hold: 'DISPUTED' }],
        `txHash=${payments[index]!.hash}`,
      );
      await service.post(`transfers/${id}/settle`, { status, reason: 'Checked' });
    }
    expect(await Promise.all(payments.map(storyOf))).toEqual([
      ['PENDING', 'CREDITED'],
      ['PENDING', 'DROPPED'],
    ]);
  });
});

describe('a payment that is mined again', () => {
  it('keeps its deposit through other amounts and numbers, and each reversal names its own credit', async () => {
    const { service, chain } = model;
    const { id: addressId, address, accountId } = await customer();
    const payment = chain.payment(address, 10);
    await confirm(payment);
    const [{ id }] = await depositsOf(payment, { status: 'CREDITED' });

    await reorg({ ...payment, payments: [token(STRANGER, address, 3), token(STRANGER, address, 10)] });
    expect(await service.get(`deposits/${id}`)).toMatchObject({ status: 'CREDITED', rawAmount: '10' });
    const other = await service.post('accounts');
    await service.patch(`addresses/${addressId}`, { accountId: other.id });
    chain.rewind(4);
    await grow(5);
    await depositsOf(payment, { status: 'REVERSED' }, { status: 'REVERSED' });
    await confirm({ ...payment, payments: [token(STRANGER, address, 70)] });

    const events = await depositEvents(service, payment.hash);
    expect(new Set(events.map(({ data }) => data.id)).size).toBe(2);
    expect(new Set(events.map((event) => event.id)).size).toBe(events.length);
    expect([sumOfCredits(events, accountId), sumOfCredits(events, other.id)]).toEqual([0n, 70n]);
  });

  it('is credited under a new id when the chain returns to the fork that it had left', async () => {
    const { service, chain } = model;
    const payment = chain.payment((await customer()).address, 10);
    await confirm(payment);
    const left = chain.rewind(3);
    await grow(4);
    chain.blocks = left;
    await grow(2);
    await depositsOf(payment, { status: 'CREDITED' });
    expect(await storyOf(payment)).toEqual(['PENDING', 'CREDITED', 'REVERSED', 'CREDITED']);
    expect(sumOfCredits(await depositEvents(service, payment.hash))).toBe(10n);
  });

  it('keeps a decision for the same payment, and asks again about another', async () => {
    const { service } = model;
    const { address } = await customer();
    const [approved, rejected, changed] = [5, 6, 7].map((amount) =>
      sentBy(gas, token(gas, address, amount)),
    ) as [any, any, any];
    const reversed = model.chain.payment(address, 8);
    await confirm(approved, rejected, changed, reversed);
    for (const [transaction, action] of [
      [approved, 'approve'],
      [rejected, 'reject'],
      [changed, 'approve'],
      [reversed, 'reject'],
    ]) {
      const [{ id }] = await depositsOf(transaction, {});
      await service.post(`deposits/${id}/${action}`, { reason: 'Checked' });
    }

    await reorg(approved, rejected, { ...changed, payments: [token(gas, address, 700)] }, reversed);
    await depositsOf(approved, { status: 'CREDITED' });
    await depositsOf(rejected, { status: 'REJECTED' });
    await depositsOf(changed, { status: 'NEEDS_REVIEW', rawAmount: '700' });
    expect(await storyOf(reversed)).toEqual(['PENDING', 'CREDITED', 'REVERSED']);
    const events = (await service.events('deposit.')).filter(({ data }) => data.address === address);
    expect(sumOfCredits(events)).toBe(5n);
  });
});

it('approves no deposit while its transfer is disputed', async () => {
  const { service } = model;
  const payment = sentBy(gas, token(gas, (await customer()).address, 5));
  await confirm(payment);
  const [{ id, transferId }] = await depositsOf(payment, { status: 'NEEDS_REVIEW' });
  const hold = (value: string | null) =>
    service.sql(
      `UPDATE transfers SET hold = $2, held_at = now(), next_check_at = now() + '1 day' WHERE id = $1`,
      [transferId, value],
    );
  const approve = () => service.request('POST', `deposits/${id}/approve`, { reason: 'Checked' });
  await hold('DISPUTED');
  expect(await approve()).toMatchObject({ status: 409, body: { code: 'transfer_in_doubt' } });
  await hold(null);
  expect(await approve()).toMatchObject({ status: 200, body: { status: 'CREDITED' } });
});

describe('past blocks', () => {
  it('are decided alike in a catch-up, under a lowered fromBlock and in a recovery', async () => {
    const { service, chain } = model;
    const [early, late] = [randomAddress(), randomAddress()];
    const topUp = sentBy(gas, coin(gas, CONTRACT, 2), coin(CONTRACT, early, 1), coin(CONTRACT, late, 1));
    const [caught, lowered, dust] = [
      chain.payment(early, 5),
      chain.payment(late, 6),
      chain.payment(early, 1),
    ];
    const fromBlock = chain.height + 1;
    await confirm(topUp, caught, lowered, dust);

    await customer({ fromBlock }, early);
    const { id } = await customer({}, late);
    await depositsOf(caught, { status: 'CREDITED', version: 1, senders: [STRANGER], recovered: false });
    await service.run('chains/model/rescans', { fromBlock });
    await service.transfersBecome([{ historical: true, purpose: null }], `txHash=${lowered.hash}`);
    expect((await service.get(`transactions/${lowered.hash}`)).items[0].movements).toMatchObject([
      { verdict: 'BEFORE_FROM_BLOCK', purpose: 'DEPOSIT', depositId: null, reviewReason: null },
    ]);
    await service.patch(`addresses/${id}`, { fromBlock });
    await service.post(`transactions/${dust.hash}/recover`, { chainId: 'model' });

    await depositsOf(lowered, { status: 'CREDITED', recovered: false });
    await depositsOf(dust, { status: 'CREDITED', recovered: true });
    // The gas wallet's own side was decided while its payees were not registered.
    expect(await purposesOf(topUp)).toEqual(['GAS_TOP_UP', 'GAS_TOP_UP', 'OTHER']);
    const [{ data }, ...others] = await depositEvents(service, caught.hash);
    expect([data, others]).toEqual([{ ...(await service.get(`deposits/${data.id}`)), rawCredit: '5' }, []]);
  });
});

describe('a known withdrawal to our own customer', () => {
  it('is credited although the coin comes from the hot wallet, and only once if it is paid twice', async () => {
    const { address } = await customer();
    const owed = [owe(address, 'ETH', '0.000000000000000002'), owe(address, 'T', '0.000003')];
    const payOut = () => sentBy(hot, coin(hot, address, 2), token(hot, address, 3));
    const [first, second] = [payOut(), payOut()];
    for (const { hash } of [first, second])
      await offer(model.service, 'model', { txHash: hash, alreadySent: true }, owed);
    await confirm(first);
    await confirm(second);
    expect(await Promise.all([first, second].map(({ hash }) => outcomesOf(model.service, hash)))).toEqual([
      '0.000000000000000002 ETH CREDITED, 0.000003 T CREDITED',
      '0.000000000000000002 ETH MAYBE_GAS, 0.000003 T OWN_FUNDS',
    ]);
  });

  it('is credited when it becomes known later, unless a person has decided', async () => {
    const { service } = model;
    const { address } = await customer();
    const [waiting, rejected] = [sentBy(gas, token(gas, address, 3)), sentBy(gas, token(gas, address, 4))];
    const asTopUp = sentBy(gas, coin(gas, address, 5));
    await confirm(waiting, rejected, asTopUp);
    const [{ id }] = await depositsOf(rejected, { status: 'NEEDS_REVIEW' });
    await service.post(`deposits/${id}/reject`, { reason: 'Ours' });

    for (const [{ hash }, owed] of [
      [waiting, owe(address, 'T', '0.000003')],
      [rejected, owe(address, 'T', '0.000004')],
      [asTopUp, owe(address, 'ETH', '0.000000000000000005')],
    ] as const) {
      await offer(service, 'model', { txHash: hash, alreadySent: true }, [owed]);
      await withdrawalBecomes(service, owed, { status: 'PAID' });
    }
    expect(await Promise.all([waiting, rejected, asTopUp].map(storyOf))).toEqual([
      ['PENDING', 'NEEDS_REVIEW', 'CREDITED'],
      ['PENDING', 'NEEDS_REVIEW', 'REJECTED'],
      ['CREDITED'],
    ]);
  });
});
