import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { followModel, WITH_COIN } from '../../support/model-setup';
import { push, PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

const timeOf = (height: number, laterSeconds = 0) =>
  new Date((1_700_000_000 + 12 * height + laterSeconds) * 1000).toISOString();

describe('balances', () => {
  it('are given for an address, an account or a chain, now or in the past, before and after their changes are folded', async () => {
    const { chain, service, wallet, address, caughtUp } = await followModel();
    const others = await service.watchAll('model', [randomAddress(), randomAddress()]);
    chain.mine(chain.payment(wallet, 5_000_000), chain.payment(others[0].address, 1_500_000));
    chain.mine(chain.transaction({ asset: 'T', from: wallet, to: others[1].address, amount: 2_000_000n }));
    chain.mine(chain.transaction({ asset: 'T', from: wallet, to: wallet, amount: 9n }));
    chain.mine(chain.transaction({ asset: 'T', from: wallet, to: randomAddress(), amount: 250_000n }));
    await caughtUp();

    const amounts = async (query: string) =>
      (await service.all(`balances?${query}`)).map(({ amount }) => amount).sort();
    const check = async () => {
      expect(await service.all(`balances?addressId=${address.id}`)).toEqual([
        {
          addressId: address.id,
          accountId: address.accountId,
          externalRef: null,
          chainId: 'model',
          address: wallet,
          asset: 'T',
          amount: '3',
          rawAmount: '3000000',
          pendingAmount: '-0.25',
          blockHeight: 22,
        },
      ]);
      expect(await amounts(`accountId=${others[0].accountId}`)).toEqual(['1.5', '2']);
      expect(await amounts('asset=t&min=2')).toEqual(['2', '3']);
      expect(await amounts('min=2.00000001')).toEqual(['3']);
      expect(await amounts('chainId=other')).toEqual([]);
      for (const past of ['atBlock=21', `at=${timeOf(21)}`, `at=${timeOf(21, 11)}`])
        expect(await amounts(past)).toEqual(['0', '1.5', '5']);
      expect(await amounts('atBlock=21&min=4')).toEqual(['5']);
      expect((await service.get('balance-totals')).items).toMatchObject([
        { asset: 'T', amount: '6.5', pendingAmount: '-0.25', addresses: 3 },
      ]);
      expect((await service.get('balance-totals?atBlock=20')).items).toMatchObject([
        { amount: '0', pendingAmount: '0', blockHeight: 20 },
      ]);
      for (const query of ['', 'min=0.1']) {
        const first = await service.get(`balances?${query}&limit=2`);
        const rest = await service.get(`balances?${query}&limit=2&cursor=${first.nextCursor}`);
        expect([...first.items, ...rest.items]).toEqual(await service.all(`balances?${query}`));
      }
      expect((await service.all('balances?min=0.1')).map(({ amount }) => amount)).toEqual(['3', '2', '1.5']);
    };
    await check();
    await until(async () => (await service.sql('SELECT FROM balance_changes')).length === 0);
    await check();
  });

  it('refuse a block that is not confirmed, and a bound that is no amount', async () => {
    const { service, caughtUp } = await followModel();
    await caughtUp();
    for (const [query, field] of [
      ['atBlock=19', 'atBlock'],
      ['atBlock=1&at=2027-01-01', 'atBlock'],
      ['min=-1', 'min'],
      ['min=1,5', 'min'],
    ]) {
      const { status, body } = await service.request('GET', `balances?${query}`);
      expect([status, body.errors[0].field]).toEqual([400, field]);
    }
  });

  it('stay numbers in a spreadsheet when they are below zero, while a reference stays text', async () => {
    const { chain, service, caughtUp } = await followModel();
    const wallet = randomAddress();
    await service.post('addresses/bulk', {
      addresses: [{ chainId: 'model', address: wallet, externalRef: '-1' }],
    });
    chain.mine(chain.transaction({ asset: 'T', from: wallet, to: randomAddress(), amount: 1_500_000n }));
    chain.mineEmpty(2);
    await caughtUp();
    expect((await service.get<string>('balances.csv')).split('\r\n')[1]).toContain(
      `,'-1,model,${wallet},T,-1.5,-1500000,0,21`,
    );
  });

  it('follow what is reported on a chain that is not followed', async () => {
    const service = await Service.start({ chains: PUSH_CHAINS });
    await service.watch('pushed', 'wallet');
    const balance = async () =>
      (await service.all('balances')).map(({ amount, pendingAmount }) => [amount, pendingAmount]);
    await push(service, 'wallet', { amount: '7', status: 'SEEN', confirmations: 1 });
    expect(await balance()).toEqual([['0', '7']]);
    await push(service, 'wallet', { amount: '7', status: 'CONFIRMED', confirmations: 3 });
    expect(await balance()).toEqual([['7', '0']]);
    await push(service, 'wallet', { amount: '7', status: 'REVERTED' });
    expect(await balance()).toEqual([['0', '0']]);
    expect((await service.request('POST', 'chains/pushed/reconciliations', {})).body.code).toBe(
      'chain_cannot_tell_balances',
    );
  });
});

describe('fees', () => {
  it('of the past are filled in by a rescan, once, and have no event', async () => {
    const { chain, service, caughtUp } = await followModel({ chain: WITH_COIN });
    const sender = randomAddress();
    const { transactions } = chain.mine({ ...chain.transaction(), sent: { by: sender, fee: 21_000n } });
    chain.mineEmpty(2);
    await caughtUp();
    const { id: addressId } = await service.watch('model', sender);
    expect(await service.all('fees')).toEqual([]);

    for (let count = 0; count < 2; count++) await service.run('chains/model/rescans', { fromBlock: 0 });
    expect(await service.all(`fees?addressId=${addressId}&txHash=${transactions[0]!.hash}`)).toMatchObject([
      {
        chainId: 'model',
        asset: 'ETH',
        amount: '0.000000000000021',
        rawAmount: '21000',
        blockHeight: 21,
        blockTime: timeOf(21),
      },
    ]);
    expect(await service.all('balances')).toMatchObject([{ rawAmount: '-21000' }]);
    expect((await service.get<string>('fees.csv')).trim().split('\r\n')).toHaveLength(2);
    expect(await service.eventTypes('transfer')).toEqual([]);
  });

  it('of an address that watches only a token are listed, and give it no balance of the coin', async () => {
    const { chain, service, caughtUp } = await followModel({ chain: WITH_COIN });
    const { address } = await service.watch('model', randomAddress(), { asset: 'T' });
    chain.mine({ ...chain.transaction(), sent: { by: address, fee: 5n } });
    chain.mineEmpty(2);
    await caughtUp();
    expect([await service.all('fees'), await service.all('balances')]).toMatchObject([
      [{ rawAmount: '5' }],
      [],
    ]);
  });
});
