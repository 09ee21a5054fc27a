import { parseEther } from 'viem/utils';
import { callData, randomAddress } from '../../../tools/devkit/anvil';
import { creditsByAsset, depositsBecome, outcomesOf, testCases, watchAs } from '../../support/deposits';
import { Devnet } from '../../support/devnet';
import { batchPayment, EvmWallet, type Signed, tokenTransfer } from '../../support/evm-wallet';
import type { Service } from '../../support/service';
import { offer, type Owed, owe, withdrawalBecomes } from '../../support/withdrawals';

const UNIT = 10n ** 6n;
const [PAYER, GAS, COLD, SECOND_HOT] = [randomAddress(), randomAddress(), randomAddress(), randomAddress()];
const [ANN, BOB, CY] = [randomAddress(), randomAddress(), randomAddress()];

let net: Devnet;
let service: Service;
let hot: EvmWallet;
/** A contract wallet of the house, which pays batches. */
let payouts: string;
let disperser: string;
/** A customer whose address is a contract. */
let dee: string;
const accountIds = new Map<string, string>();

beforeAll(async () => {
  net = await Devnet.start();
  const { anvil } = net;
  hot = await EvmWallet.funded(anvil);
  [payouts, disperser] = [await anvil.deploy('Batch'), await anvil.deploy('Disperser')];
  dee = await anvil.deploy('DepositAddress', hot.address);
  for (const address of [PAYER, GAS, COLD]) await anvil.fund(address);
  await net.pay(PAYER, 1_000_000n * UNIT);
  const assets = { T: { contract: net.token, decimals: 6 }, ETH: { native: true, decimals: 18 } };
  service = await net.serve({ assets });
  for (const [role, addresses] of Object.entries({
    GAS: [GAS],
    HOUSE: [hot.address, SECOND_HOT, COLD, payouts],
    CUSTOMER: [ANN, BOB, CY, dee],
  }))
    for (const address of addresses)
      accountIds.set(address, (await watchAs(service, role, 'dev', address)).accountId);
});

async function send(from: string, fields: object): Promise<string> {
  const { hash, succeeded } = await net.anvil.send({ from, ...fields });
  expect(succeeded).toBe(true);
  return hash;
}

const coin = (to: string, amount: string) => ({ to, value: parseEther(amount) });
const tokens = (to: string, amount: number) => tokenTransfer(net.token, to, BigInt(amount) * UNIT);
const onToken = (name: string, ...args: unknown[]) => ({
  to: net.token,
  data: callData('Token', name, ...args),
});
const dispersal = (total: string, payees: string[], each: string) => ({
  ...coin(disperser, total),
  data: callData('Disperser', 'disperse', payees, parseEther(each)),
});

async function signedByHot(fields: object): Promise<Signed> {
  return hot.sign(Number(await net.anvil.rpc('eth_getTransactionCount', hot.address, 'latest')), fields);
}

async function tell(signed: Signed, owed: Owed[], more?: object): Promise<Signed> {
  expect(await offer(service, 'dev', signed.raw, owed, more)).toMatchObject({ status: 201 });
  return signed;
}

async function mine(signed: Signed): Promise<string> {
  await signed.send();
  expect(await net.anvil.receipt(signed.hash)).toMatchObject({ succeeded: true });
  return signed.hash;
}

describe("an exchange's ordinary day on an EVM chain", () => {
  it('credits each customer exactly, and puts nothing in review', async () => {
    await send(PAYER, tokens(ANN, 1000));
    await send(PAYER, tokens(BOB, 20_000));
    await send(PAYER, tokens(CY, 30_000));
    await send(PAYER, tokens(dee, 400));
    await send(PAYER, coin(BOB, '2'));
    const forwarded = await send(PAYER, coin(dee, '3'));
    await send(PAYER, onToken('approve', GAS, 300n * UNIT));
    await send(GAS, onToken('transferFrom', PAYER, ANN, 300n * UNIT));

    const topUps = [await send(GAS, coin(ANN, '0.5')), await send(GAS, dispersal('1.25', [BOB, CY], '0.5'))];
    await send(CY, onToken('approve', GAS, 30_000n * UNIT));
    const sweeps = [
      await send(ANN, tokens(hot.address, 1300)),
      await send(BOB, tokens(COLD, 20_000)),
      await send(GAS, onToken('transferFrom', CY, SECOND_HOT, 30_000n * UNIT)),
      await send(GAS, { to: dee, data: callData('DepositAddress', 'flush', net.token) }),
      await send(BOB, coin(hot.address, '2')),
      await send(ANN, coin(GAS, '0.4')),
    ];
    const rebalancing = [await send(COLD, tokens(payouts, 9000)), await send(COLD, coin(GAS, '5'))];

    const batch = [owe(randomAddress(), 'T', '70'), owe(ANN, 'T', '2500'), owe(randomAddress(), 'T', '90')];
    const payments = batch.map(({ to, amount }): [string, bigint] => [to, BigInt(amount) * UNIT]);
    await mine(
      await tell(await signedByHot(batchPayment(payouts, net.token, payments)), batch, {
        selfContained: true,
      }),
    );
    const [bumped, passedOn] = [owe(CY, 'ETH', '0.02'), owe(dee, 'ETH', '0.7')];
    await tell(await signedByHot(coin(CY, '0.02')), [bumped]);
    await mine(await tell(await signedByHot(coin(CY, '0.02')), [bumped]));
    await mine(await tell(await signedByHot(coin(dee, '0.7')), [passedOn]));
    // The service is not told of this withdrawal.
    await send(GAS, batchPayment(payouts, net.token, [[BOB, 600n * UNIT]]));

    await net.finalize(service);
    for (const owed of [...batch, bumped, passedOn])
      await withdrawalBecomes(service, owed, { status: 'PAID' });
    const events = await service.events('deposit.');
    const credits = [...accountIds].map(([address, id]) => [address, creditsByAsset(events, id)]);
    expect(Object.fromEntries(credits)).toEqual({
      ...Object.fromEntries([GAS, hot.address, SECOND_HOT, COLD, payouts].map((address) => [address, {}])),
      [ANN]: { T: 3800n * UNIT },
      [BOB]: { T: 20_600n * UNIT, ETH: parseEther('2') },
      [CY]: { T: 30_000n * UNIT, ETH: parseEther('0.02') },
      [dee]: { T: 400n * UNIT, ETH: parseEther('3.7') },
    });
    // Nothing was ever in review, and no money of ours was shown as pending.
    expect(events.filter(({ type }) => !/pending|credited/.test(type))).toEqual([]);
    await depositsBecome(service, '', Array(11).fill({ status: 'CREDITED' }));

    const outcomes = (hashes: string[]) => Promise.all(hashes.map((hash) => outcomesOf(service, hash)));
    expect(await outcomes([forwarded, ...topUps, ...rebalancing])).toEqual([
      '3 ETH CREDITED, 3 ETH SWEEP',
      '0.5 ETH GAS_TOP_UP',
      '0.25 ETH INTERNAL, 0.5 ETH GAS_TOP_UP, 0.5 ETH GAS_TOP_UP',
      '9000 T INTERNAL',
      '5 ETH INTERNAL',
    ]);
    expect(await outcomes(sweeps)).toEqual(
      ['1300 T', '20000 T', '30000 T', '400 T', '2 ETH', '0.4 ETH'].map((moved) => `${moved} SWEEP`),
    );
    expect(await service.transfers('purpose=OTHER')).toEqual([]);
  });
});

describe('what is not routine on an EVM chain', () => {
  beforeAll(async () => {
    for (const address of [ANN, BOB]) await net.anvil.fund(address);
    await net.pay(BOB, 5n * UNIT);
  });

  testCases(
    [
      [
        "the house's coin through a contract may be gas",
        () => send(COLD, dispersal('1', [ANN], '1')),
        '1 ETH MAYBE_GAS',
      ],
      [
        "the coin that a customer's own call returns waits",
        () => send(ANN, dispersal('3', [randomAddress()], '1')),
        '2 ETH OWN_FUNDS',
      ],
      ["another customer's token waits", () => send(BOB, tokens(ANN, 5)), '5 T OWN_FUNDS'],
      [
        "an outsider's coin through the contract of the top-ups is credited",
        () => send(PAYER, dispersal('1', [ANN], '1')),
        '1 ETH CREDITED',
      ],
    ],
    () => net.finalize(service).then(() => service),
  );

  it('a withdrawal of the coin is credited although nobody told of its fee bump', async () => {
    const owed = owe(ANN, 'ETH', '0.03');
    await tell(await signedByHot(coin(ANN, '0.03')), [owed]);
    const hash = await mine(await signedByHot(coin(ANN, '0.03')));
    await net.finalize(service);
    await depositsBecome(service, `txHash=${hash}`, [{ status: 'CREDITED', amount: '0.03' }]);
  });
});
