import { xdr } from '@stellar/stellar-base';
import { followStellar } from '../../support/stellar-setup';

it("a shared account that pays itself with a customer's memo pays that customer, unless it is stored as SELF", async () => {
  const { stellar, service, wallet, bare, caughtUp } = await followStellar();
  const payItself = (amount: number) =>
    stellar.submit([{ parties: [wallet, wallet], amount, memo: xdr.ScVal.scvString('7') }]);
  // With nobody registered under the memo, this gives the very row that 0.1.0 stored.
  payItself(100);
  await caughtUp();
  const customer = await service.watch('stellar', wallet, { memo: '7', fromBlock: 2 });
  await service.runsEnded();
  payItself(500);
  await caughtUp();

  const stored = await service.transfers();
  expect(stored).toMatchObject([
    { rawAmount: '100', direction: 'SELF', addressId: bare.id, eventIndex: 0 },
    { rawAmount: '500', direction: 'OUTBOUND', addressId: bare.id, eventIndex: 0 },
    { rawAmount: '500', direction: 'INBOUND', addressId: customer.id, eventIndex: 2 ** 44 },
  ]);
  for (const path of ['chains/stellar/rescans', `addresses/${customer.id}/sync`, `addresses/${bare.id}/sync`])
    expect(await service.run(path, { fromBlock: 2 })).toMatchObject({
      status: 'SUCCEEDED',
      eventsChanged: 0,
    });
  expect(await service.transfers()).toEqual(stored);
});
