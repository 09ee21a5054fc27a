import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { followModel } from '../../support/model-setup';
import { register, someHash } from '../../support/watch-setup';

describe('what a caller says of a watch', () => {
  let setup: Awaited<ReturnType<typeof followModel>>;
  const to = `0x${'ab'.repeat(20)}`;
  const good = { to, asset: 'T', amount: '1.5' };
  const post = (txHash: string, more: object) => register(setup.service, txHash, 'model', more);

  cleanUpAfterSuite();
  beforeAll(async () => {
    setup = await followModel({ chain: { autoWatch: true } });
  });

  it.each<[string, object]>([
    ['expect', { expect: 'all' }],
    ['expect', { expect: [good] }],
    ['expect.to', { expect: { ...good, to: '0x12' } }],
    ['expect.to', { expect: { ...good, to: undefined } }],
    ['expect.asset', { expect: { ...good, asset: 'NONE' } }],
    ['expect.amount', { expect: { ...good, amount: '0' } }],
    ['expect.amount', { expect: { ...good, amount: 1.5 } }],
    ['expect.amount', { expect: { ...good, amount: '0.0000001' } }],
    ['expect.memo', { expect: { ...good, memo: '7' } }],
    ['expect.payee', { expect: { ...good, payee: to } }],
    ['from', { from: 'me', nonce: 1 }],
    ['from', { nonce: 1 }],
    ['nonce', { from: to }],
    ['nonce', { from: to, nonce: -1 }],
    ['nonce', { from: to, nonce: 1.5 }],
    ['reference', { reference: 'a\0b' }],
  ])('is refused at %s for %j', async (field, more) => {
    expect(await post(someHash(), more)).toMatchObject({ status: 400, body: { errors: [{ field }] } });
  });

  it('may be repeated in any spelling or left out, but not changed', async () => {
    const hash = someHash();
    const terms = { reference: 'w-7', from: to, nonce: 0, expect: good };
    const { body: first } = await post(hash, terms);
    expect(first).toMatchObject(terms);
    for (const same of [{}, terms, { expect: { ...good, asset: 't', amount: '1.50' } }])
      expect(await post(hash, same)).toMatchObject({ status: 200, body: first });

    const changes = { reference: 'w-8', from: randomAddress(), nonce: 1, expect: { ...good, amount: '2' } };
    for (const [field, value] of Object.entries(changes)) {
      expect(await post(hash, { ...terms, [field]: value })).toMatchObject({
        status: 409,
        body: { code: 'watch_conflict', errors: [{ field }] },
      });
    }
    expect(await setup.service.all('watched-transactions?reference=w-7')).toEqual([first]);
    expect(await setup.service.all('watched-transactions?reference=w-8')).toEqual([]);
  });

  it('can be added to a watch that autoWatch started, even after its end', async () => {
    const { chain, service, wallet } = setup;
    const payment = chain.payment(wallet, 1_500_000);
    chain.mine(payment);
    chain.mineEmpty(3);
    const ended = await until(
      async () => (await service.all(`watched-transactions?txHash=${payment.hash}&status=CONFIRMED`))[0],
    );
    expect(ended.paid).toBeNull();
    const { status, body } = await post(payment.hash, { reference: 'late', expect: { ...good, to: wallet } });
    expect([status, body]).toMatchObject([200, { id: ended.id, reference: 'late', paid: true }]);
    expect(await service.get(`watched-transactions/${ended.id}`)).toEqual(body);
  });
});
