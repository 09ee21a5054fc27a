import { toHex } from 'viem';
import { randomAddress } from '../../../tools/devkit/anvil';
import type { Api } from '../../support/api';
import { Devnet } from '../../support/devnet';
import {
  followThrough,
  inventCoin,
  inventing,
  lieAboutLogs,
  MILLION,
  takeDown,
  tellTruth,
} from '../../support/lies';
import { followModel, WITH_COIN } from '../../support/model-setup';
import { confirmedAmounts } from '../../support/reconciling';

const recover = (api: Api, { hash }: { hash: string }, more: object = {}) =>
  api.request('POST', `transactions/${hash}/recover`, { chainId: 'dev', ...more });

describe('recovering a transaction', () => {
  it('announces that one early deposit once, however often it is asked for, and a lowered fromBlock only the others', async () => {
    const net = await Devnet.start();
    const service = await net.serve();
    const wallet = randomAddress();
    const [, wanted] = [await net.pay(wallet, 1), await net.pay(wallet, 20), await net.pay(wallet, 300)];
    await net.finalize(service);
    const { id } = await service.watch('dev', wallet);

    const answers = await Promise.all([1, 2, 3].map(() => recover(service, wanted)));
    expect(answers).toMatchObject(
      Array(3).fill({ status: 200, body: { movements: [{ verdict: 'ANNOUNCED' }] } }),
    );
    expect(await service.transfers()).toMatchObject([
      { rawAmount: '20', status: 'CONFIRMED', historical: false },
    ]);
    await service.patch(`addresses/${id}`, { fromBlock: 0 });
    await service.transfersBecome([{}, {}, {}]);
    expect(await confirmedAmounts(service)).toEqual(['20', '1', '300']);
  });

  it('announces what is below the minimum, or of an asset that the address does not watch, and still holds what is large', async () => {
    const net = await Devnet.start();
    const T = { contract: net.token, decimals: 6, minAmount: '1', large: { from: '100', confirmations: 12 } };
    const service = await net.serve({ assets: { T, ETH: { native: true, decimals: 18 } } });
    const [all, onlyCoin] = [
      await service.watch('dev', randomAddress()),
      await service.watch('dev', randomAddress(), { asset: 'ETH' }),
    ];
    const payments = [
      await net.pay(all.address, 5),
      await net.pay(onlyCoin.address, 2_000_000),
      await net.pay(onlyCoin.address, 100_000_000),
    ];
    await net.finalize(service);
    expect(await confirmedAmounts(service)).toEqual([]);

    for (const payment of payments) await recover(service, payment);
    expect(await confirmedAmounts(service)).toEqual(['5', '2000000']);
    await net.anvil.mine(12);
    await service.transfersBecome(Array(3).fill({ status: 'CONFIRMED', belowMinimum: false }));
    expect(await confirmedAmounts(service)).toEqual(['5', '2000000', '100000000']);
  });

  it('needs a final transaction, and the address where it touches several', async () => {
    const net = await Devnet.start();
    const service = await net.serve();
    const [first, second, third] = await service.watchAll(
      'dev',
      [randomAddress(), randomAddress(), randomAddress()],
      { fromBlock: 5000 },
    );
    const paid = await net.call('mintMany', [
      [first.address, second.address],
      [1n, 2n],
    ]);
    expect((await recover(service, paid, { addressId: first.id })).body.code).toBe('transaction_not_final');
    await net.finalize(service);

    expect((await recover(service, paid)).body.errors).toMatchObject([{ field: 'addressId' }]);
    await service.patch(`addresses/${first.id}`, { status: 'DISABLED' });
    for (const { id } of [first, third])
      expect((await recover(service, paid, { addressId: id })).body.code).toBe('nothing_to_recover');
    expect((await recover(service, { hash: `0x${'12'.repeat(32)}` })).body.code).toBe('nothing_to_recover');
    await recover(service, paid, { addressId: second.id });
    expect(await confirmedAmounts(service)).toEqual(['2']);
  });

  it('credits nothing that only one of two endpoints shows', async () => {
    const { net, proxies, service, wallet } = await followThrough(2);
    const paid = await net.pay(randomAddress(), 1);
    await net.finalize(service);
    lieAboutLogs(proxies[0], inventing(wallet));
    expect((await recover(service, paid)).body.movements[0]).toMatchObject({ verdict: 'DISPUTED' });
    tellTruth(proxies[0]);
    await service.transfersBecome([{ status: 'REVERTED' }]);
    expect(await confirmedAmounts(service)).toEqual([]);
  });

  it('credits no coins that only one of three endpoints can trace', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 3, chain: WITH_COIN });
    const { transactions } = chain.mine(chain.transaction());
    chain.mineEmpty(15);
    await caughtUp();
    nodes[1]!.stateWindow = nodes[2]!.stateWindow = 10;
    inventCoin(nodes[0]!, transactions[0]!.hash, wallet);
    expect((await recover(service, transactions[0]!, { chainId: 'model' })).body.code).toBe('not_borne_out');
    expect(await service.transfers()).toEqual([]);
  });

  it('checks a stored transfer again before it announces it', async () => {
    const { chain, nodes, service } = await followModel({ endpoints: 3 });
    const { address } = await service.watch('model', randomAddress(), { fromBlock: 5000 });
    nodes.slice(1).forEach(takeDown);
    lieAboutLogs(nodes[0]!, (log) => [{ ...log, data: toHex(MILLION, { size: 32 }) }]);
    const { transactions } = chain.mine(chain.payment(address, 1));
    chain.mineEmpty(2);
    await service.transfersBecome([{ status: 'CONFIRMED', historical: true, rawAmount: String(MILLION) }]);
    nodes.forEach(tellTruth);

    const mended = await service.restart();
    await recover(mended, transactions[0]!, { chainId: 'model' });
    expect(await confirmedAmounts(mended)).toEqual(['1']);
  });
});
