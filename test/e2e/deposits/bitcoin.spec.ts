import { describeWithBitcoind, type Outpoint, type Payment, Regtest } from '../../support/bitcoin/regtest';
import { depositEvents, depositsBecome, outcomesOf, sumOfCredits, testCases } from '../../support/deposits';
import { Service } from '../../support/service';
import { offer, type Owed, owe, withdrawalBecomes } from '../../support/withdrawals';

const FINALITY = 2;

describeWithBitcoind('deposits on a real Bitcoin node', () => {
  let net: Regtest;
  let service: Service;
  let [hot, change, cold, ann, annAgain, bob, cy, dee, outsider, another] = [] as string[];
  const accountIds = new Map<string, string>();

  async function open(role: string, ...types: string[]): Promise<string[]> {
    const { id } = await service.post('accounts', { role });
    const addresses = await Promise.all(types.map((type) => net.address(type)));
    for (const address of addresses) {
      await service.post(`accounts/${id}/addresses`, { chainId: 'btc', address });
      accountIds.set(address, id);
    }
    return addresses;
  }

  beforeAll(async () => {
    net = await Regtest.start();
    const assets = { BTC: { native: true, minAmount: '0.001' } };
    service = await Service.start({ chains: { btc: net.chain({ finality: FINALITY, assets }) } });
    await service.chainWhere('btc', { status: 'UP' });
    [hot, change] = await open('HOUSE', 'bech32', 'bech32m');
    [cold] = await open('HOUSE', 'p2sh-segwit');
    [ann, annAgain] = await open('CUSTOMER', 'bech32', 'bech32');
    [bob] = await open('CUSTOMER', 'legacy');
    [cy] = await open('CUSTOMER', 'bech32m');
    [dee] = await open('CUSTOMER', 'p2sh-segwit');
    [outsider, another] = [await net.address(), await net.address()];
  });

  async function settle(): Promise<Service> {
    const scannedHeight = await net.mine(FINALITY);
    await service.chainWhere('btc', { scannedHeight, confirmedHeight: scannedHeight - FINALITY + 1 });
    return service;
  }

  /** Tells the service of a transaction that pays these withdrawals and its change, and sends it. */
  async function withdraw(inputs: Outpoint[], owed: Owed[], ...rest: Payment[]): Promise<string> {
    const signed = await net.signed(inputs, ...owed.map(({ to, amount }): Payment => [to, amount]), ...rest);
    expect(await offer(service, 'btc', signed.raw, owed)).toMatchObject({ status: 201 });
    await signed.send();
    return signed.hash;
  }

  describe("an exchange's ordinary day", () => {
    it('credits each customer exactly, and puts nothing in review', async () => {
      const swept = await net.pay([ann, '1'], [annAgain, '0.25'], [bob, '2'], [cy, '3'], [dee, '0.5']);
      const [ofAnn, ofBob, ofCy] = await net.pay([ann, '0.8'], [bob, '0.1'], [cy, '0.4']);
      await net.mine();
      const sweep = await net.spend(swept, [hot, '2.7499'], [cold, '4']);
      const rebalancing = await net.spend([{ txid: sweep, vout: 1 }], [hot, '1'], [cold, '2.9999']);
      await net.mine();

      // Ann's coin is more than she is paid, Bob's is less, and Dee has none among the inputs.
      const inputs = [{ txid: sweep, vout: 0 }, ofAnn!, ofBob!, ofCy!];
      const batch = [
        owe(outsider, 'BTC', '1'),
        owe(ann, 'BTC', '0.5'),
        owe(bob, 'BTC', '0.3'),
        owe(dee, 'BTC', '0.2'),
      ];
      await withdraw(inputs, batch, [change, '2.0498']);
      await withdraw(inputs, batch, [change, '2.049']);
      // The service is not told of this withdrawal.
      await net.spend([{ txid: rebalancing, vout: 0 }], [cy, '0.07'], [change, '0.9299']);

      await settle();
      for (const owed of batch) await withdrawalBecomes(service, owed, { status: 'PAID' });
      const events = await service.events('deposit.');
      expect(
        [ann, bob, cy, dee, hot, cold].map((each) => sumOfCredits(events, accountIds.get(each))),
      ).toEqual([255_000_000n, 240_000_000n, 347_000_000n, 70_000_000n, 0n, 0n]);
      // Nothing was ever in review, and no money of ours was shown as pending.
      expect(events.filter(({ type }) => !/pending|credited/.test(type))).toEqual([]);
      await depositsBecome(service, '', Array(12).fill({ status: 'CREDITED' }));
      expect([await outcomesOf(service, sweep), await outcomesOf(service, rebalancing)]).toEqual([
        '2.7499 BTC SWEEP, 4 BTC SWEEP',
        '1 BTC INTERNAL, 2.9999 BTC INTERNAL',
      ]);
      expect(await service.transfers('purpose=OTHER')).toEqual([]);
    });
  });

  describe('what is not routine', () => {
    /** Spends new coins, which are these. */
    async function spend(coins: Payment[], ...outputs: Payment[]): Promise<string> {
      return net.spend(await net.pay(...coins), ...outputs);
    }

    testCases(
      [
        [
          'a payjoin waits',
          () =>
            spend(
              [
                [outsider, '0.1001'],
                [hot, '0.5'],
              ],
              [ann, '0.6'],
            ),
          '0.6 BTC OWN_FUNDS',
        ],
        [
          "a payjoin with the customer's own coin waits with what is new",
          () =>
            spend(
              [
                [outsider, '0.1001'],
                [ann, '0.5'],
              ],
              [ann, '0.6'],
            ),
          '0.1 BTC OWN_FUNDS, 0.5 BTC INTERNAL',
        ],
        [
          "change to an input's address is no deposit",
          () => spend([[ann, '0.5']], [outsider, '0.1'], [ann, '0.3999']),
          '0.3999 BTC INTERNAL',
        ],
        [
          "change to the customer's second address waits",
          () => spend([[ann, '0.5']], [outsider, '0.1'], [annAgain, '0.3999']),
          '0.3999 BTC OWN_FUNDS',
        ],
        [
          "a payment from the house's and another customer's coins waits",
          () =>
            spend(
              [
                [hot, '0.2'],
                [bob, '0.2'],
              ],
              [ann, '0.3999'],
            ),
          '0.3999 BTC OWN_FUNDS',
        ],
        [
          'a payment from two house accounts is credited',
          () =>
            spend(
              [
                [hot, '0.2'],
                [cold, '0.2'],
              ],
              [ann, '0.3999'],
            ),
          '0.3999 BTC CREDITED',
        ],
        [
          "a known withdrawal from the customer's own coin alone is credited",
          async () => withdraw(await net.pay([ann, '0.7']), [owe(ann, 'BTC', '0.5')], [change, '0.1999']),
          '0.1999 BTC SWEEP, 0.5 BTC CREDITED',
        ],
      ],
      settle,
    );

    it("a known withdrawal that adds only dust to the customer's own coin is credited, once", async () => {
      const coins = await net.pay([ann, '0.4999'], [hot, '0.1']);
      const txHash = await withdraw(coins, [owe(ann, 'BTC', '0.5')], [change, '0.0998']);
      await settle();
      expect(sumOfCredits(await depositEvents(service, txHash))).toBe(50_000_000n);
      const [{ id: addressId }] = await service.all(`addresses?address=${ann}`);
      await service.post(`transactions/${txHash}/recover`, { chainId: 'btc', addressId });
      await service.transfersBecome(
        [{ belowMinimum: false }],
        `txHash=${txHash}&direction=INBOUND&accountId=${accountIds.get(ann)}`,
      );
      expect(sumOfCredits(await depositEvents(service, txHash))).toBe(50_000_000n);
    });

    it('a deposit names every address among its inputs, and is found by each', async () => {
      const txHash = await spend(
        [
          [outsider, '0.2'],
          [another, '0.2'],
        ],
        [cy, '0.3999'],
      );
      await settle();
      const deposit = { txHash, status: 'CREDITED', senders: [outsider, another] };
      for (const sender of [outsider, another])
        await depositsBecome(service, `sender=${sender}&accountId=${accountIds.get(cy)}`, [deposit]);
    });
  });
});
