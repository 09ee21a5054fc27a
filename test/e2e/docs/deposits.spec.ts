import { describeOnPostgres } from '../../support/database';
import { depositsBecome, watchAs } from '../../support/deposits';
import { documentedLedger, shuffledRepeats } from '../../support/documented-ledger';
import { followModel, WITH_COIN } from '../../support/model-setup';

describeOnPostgres('the code in docs/deposits.md', () => {
  it('credits each customer exactly once, under repeats, any order and a reorg', async () => {
    const { chain, service, address: first, caughtUp } = await followModel({ chain: WITH_COIN });
    const second = await watchAs(service, 'CUSTOMER', 'model');
    const hot = await watchAs(service, 'HOUSE', 'model');
    const gas = await watchAs(service, 'GAS', 'model');
    const move = (asset: 'T' | 'ETH', from: any, to: any, amount: bigint) =>
      chain.mine(chain.transaction({ asset, from: from.address, to: to.address, amount }));
    chain.mine(chain.payment(first.address, 100));
    move('ETH', gas, first, 5n);
    move('T', first, hot, 100n);
    move('T', hot, second, 30n);
    await caughtUp();
    const minedAgain = chain.payment(second.address, 600);
    chain.mine(minedAgain, chain.payment(second.address, 7000));
    chain.mineEmpty(2);
    await caughtUp();
    chain.rewind(3);
    chain.mine(minedAgain);
    chain.mineEmpty(3);
    await caughtUp();
    await depositsBecome(service, 'status=REVERSED', [{ rawAmount: '7000' }]);

    const ledger = await documentedLedger(service.database.DATABASE_URL!);
    for (const arrivals of shuffledRepeats(await service.events(), 10)) {
      await ledger.clear();
      for (const event of arrivals) await ledger.onEvent(event);
      expect(await ledger.balances()).toEqual({
        [`${first.accountId} model T`]: '100',
        [`${second.accountId} model T`]: '630',
      });
    }
  });
});
