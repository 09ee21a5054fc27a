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
