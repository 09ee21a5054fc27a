import { nativeToScVal } from '@stellar/stellar-base';
import { started } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import { followStellar } from '../../support/stellar-setup';
import { FakeStellar, stellarAccount } from '../../support/fake-stellar';
import { disputes } from '../../support/lies';

import { RpcProxy } from '../../support/rpc-server';
import { Service } from '../../support/service';
import { until } from '../../../tools/devkit/wait';

async function followTwo() {
  const [truth, lie] = await Promise.all([0, 1].map(() => started(new FakeStellar().listen())));
  const first = await started(new RpcProxy(truth!.url).listen());
  const service = await Service.start({
    chains: { stellar: truth!.chain({ rpc: [first.url, truth!.url] }) },
  });
  const wallet = stellarAccount();
  await service.watch('stellar', wallet);
  return { truth: truth!, lie: lie!, first, service, wallet };
}

describe('two Stellar endpoints', () => {
  it("must agree on a payment's memo, which says whose it is", async () => {
    const { truth, lie, first, service, wallet } = await followTwo();
    truth.pay(wallet, 1);
    await service.transfersBecome([{ status: 'CONFIRMED', verifiedBy: 2, initiator: null }]);

    const payment = { parties: [stellarAccount(), wallet], amount: 5 };
    lie.latestLedger = truth.latestLedger;
    const txHash = lie.submit([{ ...payment, memo: nativeToScVal(666, { type: 'u64' }) }]);
    first.upstream = lie.url;
    truth.submit([{ ...payment, memo: nativeToScVal(42, { type: 'u64' }) }], { txHash });
    await service.transfersBecome([{}, { memo: '666', status: 'SEEN', hold: 'DISPUTED' }]);
    expect(await disputes(service)).toContainEqual(
      expect.objectContaining({ txHash, agreeing: [1], contradicting: [2] }),
    );

    first.upstream = truth.url;
    await service.transfersBecome([
      {},
      { memo: '666', revertReason: 'NOT_ON_CHAIN' },
      { memo: '42', status: 'CONFIRMED' },
    ]);
  });

  it('raise no dispute in a rescan about a payment that was stored under another number', async () => {
    const { truth, lie, first, service, wallet } = await followTwo();
    const payment = { parties: [stellarAccount(), wallet], amount: 5 };
    const txHash = lie.submit([null, payment], { ledger: truth.latestLedger + 1 });
    first.upstream = lie.url;
    truth.submit([payment], { txHash });
    await service.transfersBecome([{ status: 'CONFIRMED', eventIndex: 2 ** 32 }]);

    first.upstream = truth.url;
    await service.run('chains/stellar/rescans', { fromBlock: truth.latestLedger });
    expect(await service.eventTypes()).toEqual([
      'transfer.confirmed',
      'deposit.credited',
      'sync_run.succeeded',
    ]);
  });

  it('do not follow a head that one of them contradicts', async () => {
    const { truth, lie, first, service, wallet } = await followTwo();
    lie.latestLedger = truth.latestLedger + 100_000;
    first.upstream = lie.url;
    await until(() => lie.callsTo('getHealth').length > 3);
    const payment = { parties: [stellarAccount(), wallet], amount: 5 };
    lie.submit([payment], { txHash: truth.submit([payment]), ledger: truth.latestLedger });
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
    expect(await service.get('chains/stellar')).toMatchObject({ confirmedHeight: truth.latestLedger });
  });
});

describeOnPostgres('a historical Stellar payment that was never verified', () => {
  it('is announced by a lowered fromBlock although no node keeps its ledger, since listing it was all the check there is', async () => {
    const { stellar, service, caughtUp } = await followStellar();
    const { id, address } = await service.watch('stellar', stellarAccount(), { fromBlock: 5000 });
    stellar.pay(address, 5);
    await caughtUp();
    // As release 0.1.0 stored it.
    await service.sql('UPDATE transfers SET verified_by = NULL, read_by = NULL');
    stellar.latestLedger += 10;
    await caughtUp();
    stellar.oldestLedger = stellar.latestLedger - 5;

    await service.patch(`addresses/${id}`, { fromBlock: 1001 });
    await service.transfersBecome([{ status: 'CONFIRMED', historical: false, verifiedBy: 1 }]);
  });
});
