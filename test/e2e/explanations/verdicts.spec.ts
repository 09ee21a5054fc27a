import { callData, randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import { started } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { followThrough, inventing, lieAboutLogs, takeDown, tellTruth } from '../../support/lies';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { push, PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

const explain = async (api: Api, hash: string) =>
  (await api.get(`transactions/${hash}?chainId=dev`)).items[0];
const verdictsOf = async (api: Api, { hash }: { hash: string }) =>
  (await explain(api, hash)).movements.map(({ verdict }: any) => verdict);

describe('explaining a transaction', () => {
  let net: Devnet;
  let other: ModelNode;
  let service: Service;
  beforeAll(async () => {
    net = await Devnet.start();
    other = await started(new ModelNode(new ModelChain(9)).listen());
    const assets = {
      T: { contract: net.token, decimals: 6, minAmount: '0.00001' },
      ETH: { native: true, decimals: 18 },
    };
    service = await Service.start({
      chains: { dev: net.chain({ assets }), model: modelChainConfig([other]), ...PUSH_CHAINS },
    });
  });
  const watched = (more?: object) => service.watch('dev', randomAddress(), more);

  it('says AWAITING_CONFIRMATIONS and then ANNOUNCED, with the transfer', async () => {
    const { id: addressId, address } = await watched();
    const { hash, blockHeight } = await net.pay(address, 1_500_000);
    const [{ id: transferId }] = await service.transfersBecome(
      [{ status: 'SEEN' }],
      `addressId=${addressId}`,
    );
    expect(await verdictsOf(service, { hash })).toEqual(['AWAITING_CONFIRMATIONS']);
    await net.finalize(service);
    expect(await explain(service, hash.toUpperCase().replace('0X', '0x'))).toMatchObject({
      chainId: 'dev',
      txHash: hash,
      state: 'MINED',
      blockHeight,
      confirmations: 3,
      movements: [
        {
          to: address,
          asset: 'T',
          contract: net.token,
          amount: '1.5',
          rawAmount: '1500000',
          addressId,
          transferId,
          verdict: 'ANNOUNCED',
        },
      ],
    });
  });

  it.each<[string, () => Promise<{ hash: string }>]>([
    ['BELOW_MINIMUM', async () => net.pay((await watched()).address, 9)],
    ['ZERO_AMOUNT', async () => net.pay((await watched()).address, 0)],
    ['ADDRESS_NOT_REGISTERED', () => net.pay(randomAddress(), 100)],
    [
      'REGISTERED_ON_OTHER_CHAIN',
      async () => net.pay((await service.watch('model', randomAddress())).address, 100),
    ],
    ['ASSET_NOT_WATCHED', async () => net.pay((await watched({ asset: 'ETH' })).address, 100)],
    ['BEFORE_FROM_BLOCK', async () => net.pay((await watched({ fromBlock: 5000 })).address, 100)],
    [
      'ASSET_NOT_LISTED',
      async () => net.pay((await watched()).address, 100, { to: await net.anvil.deploy('Token', 6) }),
    ],
    [
      'ADDRESS_DISABLED',
      async () => {
        const { address } = await service.patch(`addresses/${(await watched()).id}`, { status: 'DISABLED' });
        return net.pay(address, 100);
      },
    ],
  ])('says %s', async (verdict, pay) => {
    const { hash } = await pay();
    await net.finalize(service);
    expect((await explain(service, hash)).movements).toMatchObject([
      { verdict, advice: expect.stringMatching(/^[A-Z][^.]+\.$/) },
    ]);
  });

  it('says NOT_READ_YET of a hidden deposit until its block is final, and then MISSED, and stores nothing', async () => {
    const { id, address } = await watched();
    lieAboutLogs(net.proxy, () => [], false);
    const paid = await net.pay(address, 100);
    expect(await verdictsOf(service, paid)).toEqual(['NOT_READ_YET']);
    await net.finalize(service);
    expect(await verdictsOf(service, paid)).toEqual(['MISSED']);
    tellTruth(net.proxy);
    expect(await service.transfers(`addressId=${id}`)).toEqual([]);
  });

  it('shows coins that a contract sent, and of a withdrawal only our side', async () => {
    const { address } = await watched();
    const forwarder = await net.anvil.deploy('Forwarder');
    const { hash } = await net.anvil.send({
      to: forwarder,
      value: 10n ** 18n,
      data: callData('Forwarder', 'forward', address),
    });
    const sent = await net.anvil.send({ from: address, to: randomAddress(), value: 5n });
    await net.finalize(service);
    expect((await explain(service, hash)).movements[0]).toMatchObject({
      from: forwarder,
      to: address,
      amount: '1',
      verdict: 'ANNOUNCED',
    });
    expect((await explain(service, sent.hash)).movements).toMatchObject([
      { from: address, rawAmount: '5', verdict: 'ANNOUNCED' },
    ]);
  });

  it('tells a failed, a pending and an unknown transaction apart', async () => {
    const failed = await net.call('transfer', [randomAddress(), 10n ** 30n]);
    const pending = await net.anvil.submit({ to: randomAddress(), nonce: 9999 });
    const states = await Promise.all(
      [failed.hash, pending, `0x${'12'.repeat(32)}`].map((hash) => explain(service, hash)),
    );
    expect(states).toMatchObject(['FAILED', 'PENDING', 'UNKNOWN'].map((state) => ({ state, movements: [] })));
    expect((await service.request('GET', 'transactions/0x12?chainId=dev')).status).toBe(400);
  });

  it('answers for each chain, also when one is down, and for a reported one from what is stored', async () => {
    const { hash } = await net.pay(randomAddress(), 100);
    takeDown(other);
    const states = async () =>
      (await service.get(`transactions/${hash}`)).items.map(
        ({ chainId, state }: any) => `${chainId} ${state}`,
      );
    expect(await states()).toEqual(['dev MINED', 'model UNAVAILABLE']);
    await service.watch('pushed', 'wallet');
    await push(service, 'wallet', { txHash: hash });
    expect(await states()).toEqual(['dev MINED', 'model UNAVAILABLE', 'pushed MINED']);
    tellTruth(other);
  });

  it('advises no recovery on a chain that cannot look transactions up', async () => {
    await service.watch('pushed', 'early', { fromBlock: 500 });
    await push(service, 'early');
    expect((await service.get('transactions/tx-early')).items).toMatchObject([
      {
        movements: [
          { verdict: 'BEFORE_FROM_BLOCK', advice: expect.stringContaining('Lowering the fromBlock') },
        ],
      },
    ]);
  });

  it('lists at most a thousand movements, ours first', async () => {
    const { id, address } = await watched();
    const { hash } = await net.call('logPayments', [
      [...Array.from({ length: 1100 }, randomAddress), address],
      100n,
    ]);
    const { movements, note } = await explain(service, hash);
    expect([movements.length, movements[0].addressId, note]).toEqual([
      1000,
      id,
      'Only the first 1000 of 1101 movements are shown.',
    ]);
  });
});

it('explains a transfer that two endpoints disagree about as DISPUTED', async () => {
  const { net, proxies, service, wallet, scanned } = await followThrough(2);
  lieAboutLogs(proxies[0], inventing(wallet));
  const paid = await net.pay(randomAddress(), 1);
  await scanned();
  await net.finalize(service);
  await until(async () => (await verdictsOf(service, paid))[0] === 'DISPUTED');
  expect(await service.eventTypes('transfer.confirmed')).toEqual([]);
});
