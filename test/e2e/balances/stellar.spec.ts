import { randomBytes } from 'node:crypto';
import { nativeToScVal, StrKey } from '@stellar/stellar-base';
import { ISSUER, stellarAccount, USDC, XLM } from '../../support/fake-stellar';
import { differencesOf, rawBalances, reconcile } from '../../support/reconciling';
import { followStellar } from '../../support/stellar-setup';

const IN_XLM = { contract: XLM, assetTopic: 'native' };
const memo = nativeToScVal(42n, { type: 'u64' });

describe('on Stellar', () => {
  it("memos share their bare address's balance, and fees count net of refunds, failed transactions' too", async () => {
    const { stellar, service, wallet, bare, caughtUp } = await followStellar();
    const customer = await service.watch('stellar', wallet, { memo: '42' });
    stellar.pay(wallet, 10_000, IN_XLM);
    stellar.pay(wallet, 700, { memo });
    const before = stellar.latestLedger;
    stellar.pay(wallet, 30, { memo });
    stellar.submit([{ parties: [wallet, stellarAccount()], amount: 200 }], { payer: wallet, refund: 40 });
    stellar.submit([{ parties: [wallet, stellarAccount()], amount: 9999 }], {
      payer: wallet,
      succeeded: false,
    });
    await caughtUp();

    expect((await service.all('fees')).map(({ rawAmount }) => rawAmount)).toEqual(['100', '60']);
    expect(await rawBalances(service)).toEqual({ [`${wallet} XLM`]: 9840n, [`${wallet} USDC`]: 530n });
    expect(await service.all(`balances?addressId=${customer.id}&asset=USDC&atBlock=${before}`)).toMatchObject(
      [{ addressId: bare.id, rawAmount: '700' }],
    );
    expect(await service.all(`balances?accountId=${customer.accountId}`)).toEqual([]);
    expect(await reconcile(service, 'stellar')).toMatchObject({ status: 'MATCHED', checked: 2, healed: 0 });
  });

  it("a reconciliation reads contracts' balances and contract tokens, heals a hidden deposit, and lists older funds", async () => {
    const [token, holder] = [1, 2].map(() => StrKey.encodeContract(randomBytes(32))) as [string, string];
    const assets = { USDC: { code: 'USDC', issuer: ISSUER }, OWN: { contract: token, decimals: 7 } };
    const { stellar, service, wallet, caughtUp } = await followStellar({ assets });
    const customer = await service.watch('stellar', wallet, { memo: '42' });
    await service.watch('stellar', holder);
    stellar.state.add(holder, USDC, 5n);
    stellar.pay(holder, 20);
    stellar.pay(wallet, 300, { contract: token, assetTopic: null });
    const hidden = stellar.pay(wallet, 4000, { memo });
    stellar.onCall = async ({ method }, honest) => {
      const answer = await honest();
      return method === 'getEvents'
        ? { ...answer, events: answer.events.filter(({ txHash }: any) => txHash !== hidden) }
        : answer;
    };
    await caughtUp();
    stellar.onCall = (_call, honest) => honest();

    const reconciliation = await reconcile(service, 'stellar');
    expect(reconciliation).toMatchObject({ status: 'DIFFERS', checked: 4, healed: 1, differing: 1 });
    expect(await differencesOf(service, reconciliation)).toMatchObject([
      { address: holder, asset: 'USDC', difference: '0.0000005' },
    ]);
    expect((await service.events('transfer.confirmed')).at(-1).data).toMatchObject({
      txHash: hidden,
      addressId: customer.id,
    });
  });

  it('an early payment is explained and recovered for the customer whose memo it has', async () => {
    const { stellar, service, caughtUp } = await followStellar();
    const wallet = stellarAccount();
    const unlisted = { contract: StrKey.encodeContract(randomBytes(32)), assetTopic: null };
    const hash = stellar.submit([
      { parties: [stellarAccount(), wallet], amount: 50, memo },
      { parties: [stellarAccount(), wallet], amount: 6, ...unlisted },
    ]);
    await caughtUp();
    const bare = await service.watch('stellar', wallet);
    const customer = await service.watch('stellar', wallet, { memo: '42' });

    expect((await service.get(`transactions/${hash.toUpperCase()}`)).items[0].movements).toMatchObject([
      { addressId: customer.id, memo: '42', verdict: 'BEFORE_FROM_BLOCK' },
      { addressId: bare.id, contract: unlisted.contract, verdict: 'ASSET_NOT_LISTED' },
    ]);
    await service.post(`transactions/${hash}/recover`, { chainId: 'stellar' });
    expect(await service.events('transfer')).toMatchObject([
      { type: 'transfer.confirmed', data: { addressId: customer.id, rawAmount: '50' } },
    ]);
  });
});
