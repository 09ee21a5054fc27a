import { xdr } from '@stellar/stellar-base';
import { stellarAccount } from '../../support/fake-stellar';
import { followStellar } from '../../support/stellar-setup';
import { nothingUnread } from '../../support/unread';

it("another customer's catch-up does not give a deferred memo's deposit to the bare address", async () => {
  const { stellar, service, caughtUp } = await followStellar();
  const shared = stellarAccount();
  const pay = (amount: number, memo: string) =>
    stellar.submit([{ parties: [stellarAccount(), shared], amount, memo: xdr.ScVal.scvString(memo) }]);
  pay(100, '7');
  pay(200, 'of nobody');
  await caughtUp();
  const defer = (item: object) =>
    service.post('addresses/bulk?catchUp=false', {
      addresses: [{ chainId: 'stellar', address: shared, fromBlock: 2, ...item }],
    });

  await defer({ externalRef: 'house' });
  await service.watchAll('stellar', [stellarAccount()], { fromBlock: 2 });
  await service.runsEnded();
  await defer({ externalRef: 'customer', memo: '7' });
  await service.run('chains/stellar/rescans', { fromBlock: 2, deferredOnly: true });

  const [bare, customer] = await service.all(`addresses?address=${shared}`);
  expect(await service.transfers()).toMatchObject([
    { rawAmount: '100', addressId: customer.id, historical: false },
    { rawAmount: '200', addressId: bare.id, historical: false },
  ]);
  await nothingUnread(service, 'stellar');
});

it("a rescan that is under way does not give a deferred memo's deposit to the bare address", async () => {
  const { stellar, service, caughtUp } = await followStellar();
  const shared = stellarAccount();
  stellar.pay(shared, 100, { memo: xdr.ScVal.scvString('7') });
  const fromBlock = stellar.latestLedger;
  await caughtUp();
  const defer = (item: object) =>
    service.post('addresses/bulk?catchUp=false', {
      addresses: [{ chainId: 'stellar', address: shared, fromBlock, ...item }],
    });

  let house: Promise<unknown> | undefined;
  stellar.onCall = async ({ method, params }: any, honest) => {
    if (method === 'getEvents' && params.startLedger === fromBlock)
      await (house ??= defer({ externalRef: 'house' }));
    return honest();
  };
  await service.run('chains/stellar/rescans', { fromBlock });
  expect(house).toBeDefined();
  await defer({ externalRef: 'customer', memo: '7' });
  await service.run('chains/stellar/rescans', { fromBlock, deferredOnly: true });
  expect(await service.transfers()).toMatchObject([{ externalRef: 'customer' }]);
  await nothingUnread(service, 'stellar');
});
