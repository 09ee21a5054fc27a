import { Account, Memo, MuxedAccount } from '@stellar/stellar-base';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { type FakeStellar, stellarAccount } from '../../support/fake-stellar';
import type { Service } from '../../support/service';
import { followStellar } from '../../support/stellar-setup';
import { StellarWallet, usdcTo } from '../../support/stellar-wallet';
import { moreLookUps, startWatch } from '../../support/watch-setup';
import { offer, owe, type Owed, storyOf, withdrawalBecomes } from '../../support/withdrawals';

let stellar: FakeStellar;
let service: Service;
let hot: StellarWallet;

cleanUpAfterSuite();
beforeAll(async () => {
  ({ stellar, service } = await followStellar());
  hot = new StellarWallet(stellar);
  await service.watch('stellar', hot.address);
});

const owing = () => owe(stellarAccount(), 'USDC', '2');
const paying = ({ to, amount }: Owed, options = {}) => hot.sign([usdcTo(to, amount)], options);
const statusOf = async ({ raw }: { raw: string }, ...owed: Owed[]) =>
  (await offer(service, 'stellar', raw, owed)).status;
const becomes = (owed: Owed, expected: object) => withdrawalBecomes(service, owed, expected);

describe('a withdrawal on Stellar', () => {
  it('is told from the others of its batch by its memo', async () => {
    const to = stellarAccount();
    const muxed = new MuxedAccount(new Account(to, '0'), '9').accountId();
    const owed = [owe(to, 'USDC', '2', '7'), owe(muxed, 'USDC', '3')];
    const batch = hot.sign([usdcTo(to, '2'), usdcTo(muxed, '3')], { memo: Memo.id('7') });
    expect(await statusOf(batch, owe(to, 'USDC', '2', '8'))).toBe(400);
    expect(await statusOf(batch, ...owed)).toBe(201);
    batch.send();
    for (const each of owed) await becomes(each, { status: 'PAID', paidBy: [batch.hash] });
  });

  it('is refused a retry until its attempt has failed', async () => {
    const owed = owing();
    const [first, retry] = [paying(owed), paying(owed, { sequence: hot.nextSequence + 1n })];
    expect([await statusOf(first, owed), await statusOf(retry, owed)]).toEqual([201, 409]);
    first.send({ succeeded: false });
    await becomes(owed, { status: 'UNPAID' });
    expect(await statusOf(retry, owed)).toBe(201);
    retry.send();
    await becomes(owed, { status: 'PAID', paidBy: [retry.hash] });
  });

  it('takes fee bumps, and is paid once by the one that is mined', async () => {
    const [owed, payer] = [owing(), new StellarWallet(stellar)];
    const inner = paying(owed);
    const [low, high] = [payer.bump(inner), payer.bump(inner, '2000')];
    for (const each of [inner, low, high]) expect(await statusOf(each, owed)).toBe(201);
    high.send();
    for (const [{ raw }, status] of [
      [inner, 'CONFIRMED'],
      [low, 'REPLACED'],
      [high, 'CONFIRMED'],
    ] as const) {
      const { body } = await offer(service, 'stellar', raw, [owed]);
      await service.eventually(`watched-transactions/${body.id}`, { status });
    }
    await becomes(owed, { status: 'PAID', paidBy: [high.hash] });
    expect(await storyOf(service, owed)).toEqual(['PAID']);
  });

  it('is not replaced by the transaction inside its own fee bump', async () => {
    const owed = owing();
    const inner = paying(owed);
    const bump = new StellarWallet(stellar).bump(inner);
    expect(await statusOf(bump, owed)).toBe(201);
    // As one of a provider's servers that lags.
    stellar.onCall = async ({ params }, honest) =>
      params?.hash === bump.hash ? { ...(await honest()), status: 'NOT_FOUND' } : honest();
    bump.send();
    await (await startWatch(service, inner.hash, {}, 'stellar')).becomes({ status: 'CONFIRMED' });
    await moreLookUps(stellar, bump.hash);
    stellar.onCall = (_call, honest) => honest();
    await becomes(owed, { status: 'PAID', paidBy: [bump.hash] });
  });

  it('is unpaid if its number goes to the same payment for another withdrawal, or to an unknown transaction', async () => {
    const won = owing();
    const lost = owe(won.to, 'USDC', '2');
    const winner = paying(won, { fee: '300' });
    expect([await statusOf(paying(lost), lost), await statusOf(winner, won)]).toEqual([201, 201]);
    winner.send();
    await becomes(won, { status: 'PAID' });
    await becomes(lost, { status: 'UNPAID' });

    const owed = owing();
    expect(await statusOf(paying(owed), owed)).toBe(201);
    paying(owing()).send();
    await becomes(owed, { status: 'UNPAID' });
  });

  it('is unpaid once its time bound has passed', async () => {
    const owed = owing();
    const timebounds = { minTime: 0, maxTime: Math.floor(Date.now() / 1000) - 1 };
    expect(await statusOf(paying(owed, { timebounds }), owed)).toBe(201);
    await becomes(owed, { status: 'UNPAID' });
  });
});
