import { callData, randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { followThrough, lieAboutLogs, tellTruth } from '../../support/lies';
import { followModel } from '../../support/model-setup';
import { differencesOf, rawBalances, reconcile, reconciled } from '../../support/reconciling';

describe('a deposit that was hidden at both reads', () => {
  it.each([1, 2])(
    'is found and announced by the next reconciliation, with %i endpoints',
    async (endpoints) => {
      const { net, proxies, service, wallet } = await followThrough(endpoints);
      for (const proxy of proxies) lieAboutLogs(proxy, () => []);
      const { hash } = await net.pay(wallet, 5_000_000);
      await net.finalize(service);
      expect(await service.transfers()).toEqual([]);
      // With two, the one that is asked first goes on hiding it from its lists.
      if (endpoints === 2) lieAboutLogs(proxies[1], () => [], false);
      tellTruth(proxies[0]);

      const reconciliation = await reconcile(service, 'dev', () => net.anvil.mine(2));
      expect(reconciliation).toMatchObject({ status: 'MATCHED', checked: 1, healed: 1, differing: 0 });
      expect((await service.events()).filter(({ type }) => type !== 'chain.dispute')).toMatchObject([
        { type: 'transfer.confirmed', data: { txHash: hash, amount: '5' } },
        { type: 'deposit.credited', data: { txHash: hash, amount: '5' } },
        { type: 'reconciliation.matched', data: reconciliation },
      ]);
    },
  );

  it('is found unasked, and for many addresses in one read that stores nothing from before a fromBlock', async () => {
    const { chain, node, service, caughtUp } = await followModel({ chain: { reconcileEvery: '1s' } });
    const [hidden, late] = [Array.from({ length: 6 }, randomAddress), randomAddress()];
    await service.watchAll('model', hidden);
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
    chain.mine(...[...hidden, late].map((to) => chain.payment(to, 1)));
    chain.mineEmpty(2);
    await caughtUp();
    await service.watch('model', late);
    node.onCall = (_call, honest) => honest();

    await until(async () => {
      chain.mine();
      return (await service.all('reconciliations?status=MATCHED')).some(
        ({ trigger, checked }) => trigger === 'SCHEDULED' && checked === 8,
      );
    });
    expect(
      (await service.transfers()).map(({ address, historical }) => [address, historical]).sort(),
    ).toEqual(hidden.map((each) => [each, false]).sort());
  });
});

describe('funds from before fromBlock', () => {
  it('become an opening amount, to which older transfers are not added when they are found later', async () => {
    const { chain, service, caughtUp } = await followModel();
    const wallet = randomAddress();
    chain.mine(chain.payment(wallet, 100));
    chain.mine(chain.payment(wallet, 20));
    chain.mineEmpty(2);
    await caughtUp();
    const { id, fromBlock } = await service.watch('model', wallet);
    chain.mine(chain.payment(wallet, 3));

    expect(await reconcile(service, 'model', () => chain.mineEmpty(2))).toMatchObject({
      status: 'MATCHED',
      healed: 1,
    });
    expect(await service.all('opening-balances')).toMatchObject([
      { addressId: id, rawAmount: '120', blockHeight: fromBlock - 1 },
    ]);
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 123n });
    expect(await rawBalances(service, 'atBlock=21')).toEqual({});
    expect((await service.get('balance-totals?atBlock=21')).items).toMatchObject([
      { addresses: 0, unknownAddresses: 1 },
    ]);

    await service.patch(`addresses/${id}`, { fromBlock: 0 });
    await service.transfersBecome([{}, {}, {}]);
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 123n });
    expect(await rawBalances(service, 'atBlock=21')).toEqual({ [`${wallet} T`]: 100n });
    expect(await reconcile(service, 'model', () => chain.mineEmpty(2))).toMatchObject({
      status: 'MATCHED',
      healed: 0,
    });
  });

  it('stop counting when their block leaves the chain', async () => {
    const { chain, service, caughtUp } = await followModel();
    const wallet = randomAddress();
    chain.mine(chain.payment(wallet, 100));
    chain.mineEmpty(2);
    await caughtUp();
    await service.watch('model', wallet);
    await reconcile(service, 'model', () => chain.mineEmpty(2));
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 100n });

    chain.rewind(chain.height - 20);
    chain.mine(chain.payment(wallet, 7));
    chain.mineEmpty(9);
    await caughtUp();
    expect([await rawBalances(service), await service.all('opening-balances')]).toEqual([
      { [`${wallet} T`]: 7n },
      [],
    ]);
  });

  it('are a difference where the node has no state so old', async () => {
    const { chain, node, service, caughtUp } = await followModel();
    const wallet = randomAddress();
    chain.mine(chain.payment(wallet, 100));
    chain.mineEmpty(2);
    await caughtUp();
    await service.watch('model', wallet);
    chain.mineEmpty(20);
    node.stateWindow = 10;

    const reconciliation = await reconcile(service, 'model', () => chain.mineEmpty(2));
    expect(await differencesOf(service, reconciliation)).toMatchObject([
      { expected: '0', onChain: '0.0001', difference: '0.0001' },
    ]);
  });
});

describe('what no log shows', () => {
  it('is a difference of the right amount: a confiscation, and a fee that a token keeps', async () => {
    const { net, service, wallet, address } = await followThrough(1);
    const sender = randomAddress();
    const odd = await net.anvil.deploy('OddToken', 10n ** 9n, 30_000n, true);
    await service.post('chains/dev/assets', { symbol: 'ODD', contract: odd });
    const { id: senderId } = await service.watch('dev', sender);
    await net.anvil.fund(sender);
    await net.anvil.send({ to: odd, data: callData('OddToken', 'transfer', sender, 5_000_000n) });
    await net.anvil.send({
      from: sender,
      to: odd,
      data: callData('OddToken', 'transfer', wallet, 1_000_000n),
    });
    await net.pay(wallet, 9_000_000);
    await net.call('confiscate', [wallet, 2_500_000n]);

    const reconciliation = await reconcile(service, 'dev', () => net.anvil.mine(2));
    expect(reconciliation).toMatchObject({ status: 'DIFFERS', checked: 4, healed: 0, differing: 2 });
    expect(await differencesOf(service, reconciliation)).toMatchObject([
      { addressId: address.id, asset: 'T', expected: '9', onChain: '6.5', difference: '-2.5' },
      { addressId: senderId, asset: 'ODD', expected: '4', onChain: '3.97', difference: '-0.03' },
    ]);
    expect(await service.get<string>(`reconciliations/${reconciliation.id}/differences.csv`)).toContain(
      ',T,9,6.5,-2.5,',
    );
    expect(await service.eventTypes('reconciliation')).toEqual(['reconciliation.differs']);
    await until(async () => (await service.metric('asset_sync_balance_differences{chain="dev"}')) === 2);
    expect(await rawBalances(service, 'asset=T')).toEqual({ [`${wallet} T`]: 9_000_000n });
  });
});

describe('a token that is marked as wrapped late', () => {
  it('gets its earlier wraps unasked, apart from those that an adjustment stands for', async () => {
    const { net, service, wallet } = await followThrough(1);
    const contract = await net.anvil.deploy('Wrapped');
    await net.anvil.fund(wallet);
    await service.post('chains/dev/assets', { symbol: 'W', contract, decimals: 18, checkDecimals: false });
    const grow = () => net.anvil.mine(2);
    const wrap = async (value: bigint) => {
      await net.anvil.send({ from: wallet, to: contract, value, data: callData('Wrapped', 'deposit') });
      await net.finalize(service);
    };
    await wrap(5n);
    const differing = await reconcile(service, 'dev', grow);
    await service.post(`reconciliations/${differing.id}/accept`, { reason: 'Wrapped by hand' });
    await wrap(7n);

    await service.patch('chains/dev/assets/W', { wrapped: true });
    const [newest] = await service.all('reconciliations');
    expect(await reconciled(service, newest.id, grow)).toMatchObject({ status: 'MATCHED' });
    expect(await rawBalances(service, 'asset=W')).toEqual({ [`${wallet} W`]: 12n });
  });
});
