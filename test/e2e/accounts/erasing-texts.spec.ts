import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { dumpOf } from '../../support/database';
import { followModel } from '../../support/model-setup';
import { Receiver } from '../../support/receiver';
import { reconcile } from '../../support/reconciling';
import { someHash } from '../../support/watch-setup';

describe('erasing a text', () => {
  let setup: Awaited<ReturnType<typeof followModel>>;
  const erase = (text: string) => setup.service.request('POST', 'erasures', { text });
  const watch = (txHash: string, reference?: string) =>
    setup.service.post('watched-transactions', { chainId: 'model', txHash, reference });

  cleanUpAfterSuite();
  beforeAll(async () => {
    setup = await followModel();
  });

  it("takes a reference out of watches, events, receivers' answers and the audit log, and keeps a longer one", async () => {
    const { chain, service } = setup;
    const receiver = await Receiver.register(service);
    receiver.onTry = ({ event }) => ({ status: 200, body: `booked <${event.data.reference}>` });
    const payments = [1, 2, 3].map((amount) => chain.payment(randomAddress(), amount));
    const [kept, removed, other] = [
      await watch(payments[0]!.hash),
      await watch(payments[1]!.hash, 'Alice'),
      await watch(payments[2]!.hash, 'Alice Other'),
    ];
    await watch(kept.txHash, 'Alice');
    chain.mine(...payments);
    chain.mineEmpty(2);
    for (const { id } of [kept, removed, other])
      await service.eventually(`watched-transactions/${id}`, { status: 'CONFIRMED' });
    const { length: events } = await service.events();
    await until(async () => (await service.all('deliveries?status=DELIVERED')).length === events);
    await service.request('DELETE', `watched-transactions/${removed.id}`);

    expect(await erase('Alice')).toMatchObject({
      status: 200,
      body: { watches: 1, adjustments: 0, auditEntries: 3 },
    });
    const dump = await dumpOf(service);
    expect(dump).not.toMatch(/Alice(?! Other)/);
    expect(dump).toContain('booked <Alice Other>');
    const confirmed = (await service.events('transaction.confirmed')).map(({ data }) => data);
    expect(confirmed.find(({ id }) => id === kept.id)).toMatchObject({
      reference: null,
      txHash: kept.txHash,
    });
    expect(confirmed.find(({ id }) => id === other.id)).toMatchObject({ reference: 'Alice Other' });
  });

  it('is refused while a watch with that reference has not ended', async () => {
    const { id } = await watch(someHash(), 'Bob');
    expect(await erase('Bob')).toMatchObject({ status: 409, body: { code: 'watch_unfinished' } });
    expect(await setup.service.get(`watched-transactions/${id}`)).toMatchObject({ reference: 'Bob' });
  });

  it('takes out the reason of an adjustment and of dismissed blocks, and changes no balance', async () => {
    const { chain, node, service } = setup;
    const reason = 'Seized from Carol';
    await service.post('addresses/bulk?catchUp=false', {
      addresses: [{ chainId: 'model', address: randomAddress(), externalRef: 'deferred', fromBlock: 2 }],
    });
    await service.post('chains/model/dismiss-unread', { fromBlock: 2, toBlock: chain.height, reason });
    chain.mineEmpty(10);
    Object.assign(node, { endowment: 5n, stateWindow: 5 });
    const { id } = await reconcile(service, 'model', () => chain.mineEmpty(2));
    await service.post(`reconciliations/${id}/accept`, { reason });

    expect(await erase(reason)).toMatchObject({ body: { watches: 0, adjustments: 2, auditEntries: 2 } });
    expect(await dumpOf(service)).not.toContain('Carol');
    expect(await service.all('adjustments')).toMatchObject([{ reason: '(erased)' }, { reason: '(erased)' }]);
    expect(await service.all('balances')).toMatchObject([{ rawAmount: '5' }, { rawAmount: '5' }]);
  });
});
