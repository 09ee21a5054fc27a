import { randomUUID } from 'node:crypto';
import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import { newKey } from '../../support/auth-setup';
import { depositEvents, depositsBecome, depositStory, sumOfCredits, watchAs } from '../../support/deposits';
import { push, PUSH_CHAINS } from '../../support/push-chain';
import { Receiver } from '../../support/receiver';
import { Service } from '../../support/service';

const chains = {
  pushed: { ...PUSH_CHAINS.pushed, assets: { USDC: { decimals: 6, reviewFrom: 1000 } } },
  fuelled: { ...PUSH_CHAINS.pushed, feeAssets: ['ETH'] },
};
const SEEN = { status: 'SEEN', confirmations: 1 };
const CHECKED = { reason: 'Checked' };

let service: Service;
let reviewer: Api;

beforeAll(async () => {
  service = await Service.start({ chains });
  reviewer = service.as(await newKey(service, 'deposits:review'));
});

/** Reports a payment to a new customer, and gives its deposit. */
async function deposit(report: object = {}): Promise<any> {
  const { address, accountId } = await service.watch('pushed', randomUUID());
  await push(service, address, report);
  return (await service.all(`deposits?accountId=${accountId}`))[0];
}

const answerTo = async (api: Api, { id }: any, action: string, more: object = {}) => {
  const { status, body } = await api.request('POST', `deposits/${id}/${action}`, { ...CHECKED, ...more });
  return `${status} ${body.code ?? body.status}`;
};

describe('reported deposits', () => {
  it('are dropped with their block, and wait if their own address sent them', async () => {
    const { address, txHash } = await deposit(SEEN);
    await push(service, address, { ...SEEN, status: 'REVERTED' });
    await push(service, address, { blockHeight: 101, initiator: address });
    expect(await depositStory(service, txHash)).toEqual(['PENDING', 'DROPPED', 'NEEDS_REVIEW']);
  });

  it.each([
    ['HOUSE', 'USDC', 'pushed', ['MAYBE_GAS']],
    ['GAS', 'USDC', 'pushed', ['MAYBE_GAS']],
    ['HOUSE', 'ETH', 'fuelled', ['MAYBE_GAS']],
    ['GAS', 'ETH', 'fuelled', []],
    ['HOUSE', 'USDC', 'fuelled', ['CREDITED']],
  ])('from a %s account, of %s on the chain %s, are %j', async (role, asset, chainId, outcomes) => {
    const { address: counterparty } = await watchAs(service, role, chainId);
    const { address, accountId } = await service.watch(chainId, randomUUID());
    await push(service, address, { chainId, asset, counterparty });
    const deposits = await service.all(`deposits?accountId=${accountId}`);
    expect(deposits.map(({ reason, status }) => reason ?? status)).toEqual(outcomes);
  });

  it('are listed by each filter, page by page, and exported', async () => {
    const at = (day: number) => `2020-01-0${day}T00:00:00.000Z`;
    const [first, second, third] = [
      await deposit({ counterparty: 'payer', blockTime: at(1) }),
      await deposit({ counterparty: 'payer', blockTime: at(2), amount: '1000' }),
      await deposit({ counterparty: 'another', blockTime: at(3) }),
    ];
    const idsOf = async (query: string) =>
      (await service.all(`deposits?to=${at(4)}&${query}`)).map(({ id }) => id);
    expect(await idsOf('chainId=pushed&asset=usdc')).toEqual([third.id, second.id, first.id]);
    expect(await idsOf('sender=payer')).toEqual([second.id, first.id]);
    expect(await idsOf('sender=payer&status=CREDITED')).toEqual([first.id]);
    expect(await idsOf('reason=SCREENING')).toEqual([second.id]);
    expect(await idsOf(`from=${at(3)}`)).toEqual([third.id]);
    expect(await idsOf(`txHash=${first.txHash}`)).toEqual([first.id]);
    expect(await idsOf('chainId=other')).toEqual([]);
    const { nextCursor } = await service.get('deposits?sender=payer&limit=1');
    expect(await service.get(`deposits?sender=payer&cursor=${nextCursor}`)).toMatchObject({
      items: [{ id: first.id }],
      nextCursor: null,
    });
    const [header, row] = (await service.get('deposits.csv?sender=another')).split('\r\n');
    expect(header.split(',').sort()).toEqual(Object.keys(third).sort());
    expect(row).toContain('another');
  });

  it('reach a webhook that asks for deposit.*', async () => {
    const receiver = await Receiver.register(service, { eventTypes: ['deposit.*'] });
    const { address } = await deposit(SEEN);
    await push(service, address);
    await until(() => receiver.accepted.size === 2);
    expect((await service.all('deliveries')).map(({ eventType }) => eventType)).toEqual([
      'deposit.credited',
      'deposit.pending',
    ]);
  });
});

describe('a review', () => {
  it('credits once, however often and however many approve, and is audited', async () => {
    const screened = await deposit({ amount: '1000' });
    expect(screened).toMatchObject({ status: 'NEEDS_REVIEW', reason: 'SCREENING' });
    expect(await answerTo(reviewer, screened, 'approve', { accountId: screened.accountId })).toBe(
      '400 invalid_request',
    );
    expect(await answerTo(reviewer, screened, 'approve', { version: 2 })).toBe('409 deposit_changed');
    const answers = await Promise.all([1, 2, 3].map(() => answerTo(reviewer, screened, 'approve')));
    expect(answers).toEqual(Array(3).fill('200 CREDITED'));
    expect(await depositStory(service, screened.txHash)).toEqual(['NEEDS_REVIEW', 'CREDITED']);
    expect(await service.all(`audit-log?targetId=${screened.id}`)).toMatchObject([
      {
        action: 'deposit.approve',
        before: { status: 'NEEDS_REVIEW' },
        after: { status: 'CREDITED', ...CHECKED },
      },
    ]);
  });

  it('can approve what was rejected, and only an admin takes a credit back, for good', async () => {
    const screened = await deposit({ amount: '1000' });
    const answers = [];
    for (const [api, action] of [
      [reviewer, 'reject'],
      [reviewer, 'reject'],
      [reviewer, 'approve'],
      [reviewer, 'reject'],
      [service, 'reject'],
      [service, 'reject'],
      [service, 'approve'],
    ] as const)
      answers.push(await answerTo(api, screened, action));
    expect(answers).toEqual([
      '200 REJECTED',
      '200 REJECTED',
      '200 CREDITED',
      '403 forbidden',
      '200 REVERSED',
      '200 REVERSED',
      '409 deposit_not_in_review',
    ]);
    await push(service, screened.address, { amount: '1000', status: 'REVERTED' });
    expect(await depositStory(service, screened.txHash)).toEqual([
      'NEEDS_REVIEW',
      'REJECTED',
      'CREDITED',
      'REVERSED',
    ]);
  });

  it('leaves no credit when it races with a revert', async () => {
    const screened = await deposit({ amount: '1000' });
    await Promise.all([
      answerTo(reviewer, screened, 'approve'),
      push(service, screened.address, { amount: '1000', status: 'REVERTED' }),
    ]);
    expect(sumOfCredits(await depositEvents(service, screened.txHash))).toBe(0n);
    expect(await answerTo(reviewer, screened, 'approve')).toBe('409 deposit_not_in_review');
  });

  it('keeps no reference or reason that is erased', async () => {
    const screened = await deposit({ amount: '1000' });
    await service.patch(`accounts/${screened.accountId}`, { externalRef: 'Ana Smith' });
    await answerTo(reviewer, screened, 'approve', { reason: 'Ana Smith called' });
    await service.post(`accounts/${screened.accountId}/erase`);
    await service.post('erasures', { text: 'Ana Smith called' });
    const shown = [await service.events(), await service.all('deposits'), await service.all('audit-log')];
    expect(JSON.stringify(shown)).not.toContain('Ana Smith');
  });
});

// These start services of their own, after which the first one's API keys are no longer known to Passport.
describe('reported deposits in a restored database', () => {
  it('have the same credit whichever report came first, and a new one after a reversal', async () => {
    const pending = await deposit({ ...SEEN, blockHash: null });
    const { id, address, txHash } = pending;
    await push(service, address, { blockHash: 'A' });
    const events = await depositEvents(service, txHash);
    expect(events.map(({ data }) => [data.id, data.status])).toEqual([
      [id, 'PENDING'],
      [id, 'CREDITED'],
    ]);

    const restored = await Service.start({ chains });
    await restored.watch('pushed', address);
    await push(restored, address, { blockHash: 'A' });
    expect(await depositEvents(restored, txHash)).toMatchObject([{ id: events[1].id, data: { id } }]);

    await push(service, address, { blockHash: 'A', status: 'REVERTED' });
    await push(service, address, { blockHash: 'B', blockHeight: 101, amount: '2' });
    const later = await depositEvents(service, txHash);
    expect(later.map(({ data }) => data.rawCredit)).toEqual([undefined, '1500000', '-1500000', '2000000']);
    expect([later.slice(0, 2), sumOfCredits(later)]).toEqual([events, 2_000_000n]);

    await push(restored, address, { blockHash: 'A', status: 'REVERTED' });
    await push(restored, address, { blockHash: 'B', blockHeight: 101, amount: '2' });
    const idsOf = (some: any[]) => some.map((event) => event.id);
    expect(idsOf(await depositEvents(restored, txHash))).toEqual(idsOf(later.slice(1)));
  });
});

describe('a database from before roles', () => {
  it('makes deposits only of what is confirmed after an admin has started them', async () => {
    const old = await Service.start({ chains });
    await old.sql('UPDATE deposit_start SET is_started = false');
    await watchAs(old, 'CUSTOMER', 'pushed', 'w');
    await push(old, 'w', { txHash: 'before', blockHash: 'A' });
    await push(old, 'w', { txHash: 'across', ...SEEN });
    expect(await old.request('GET', 'deposits')).toMatchObject({
      status: 409,
      body: { code: 'deposits_not_started' },
    });

    expect([await old.post('deposits/start'), await old.post('deposits/start')]).toEqual(
      Array(2).fill({ started: true }),
    );
    for (const txHash of ['before', 'across']) await push(old, 'w', { txHash });
    await push(old, 'w', { txHash: 'before', blockHash: 'A', status: 'REVERTED' });
    await depositsBecome(old, '', [{ txHash: 'across', status: 'CREDITED' }]);
    expect((await old.events('transfer.confirmed')).map(({ data }) => data.purpose)).toEqual([
      null,
      'DEPOSIT',
    ]);
    expect(await old.eventTypes('deposit.')).toEqual(['deposit.credited']);
    expect(await old.all('audit-log?action=deposits.start')).toHaveLength(1);
  });
});
