import { randomAddress } from '../../../tools/devkit/anvil';
import { Devnet } from '../../support/devnet';
import { Service } from '../../support/service';

describe('following tokens on a real node', () => {
  let net: Devnet;
  let service: Service;
  let wallet: string;
  let address: any;
  /** The query for the transfers of the current test's address. */
  const own = () => `addressId=${address.id}`;

  beforeAll(async () => {
    net = await Devnet.start();
    service = await net.serve();
  });
  beforeEach(async () => {
    wallet = randomAddress();
    await net.anvil.fund(wallet);
    address = await service.watch('dev', wallet);
  });

  it('takes a deposit from SEEN to CONFIRMED, and tells of each as it was then', async () => {
    const paid = await net.pay(wallet, 12_500_000);
    const [seen] = await service.transfersBecome([{ status: 'SEEN' }], own());
    expect(seen).toEqual({
      ...{
        id: expect.any(String),
        accountId: address.accountId,
        externalRef: null,
        addressId: address.id,
        chainId: 'dev',
        address: wallet,
      },
      ...{
        memo: null,
        memoType: null,
        asset: 'T',
        direction: 'INBOUND',
        counterparty: `0x${'0'.repeat(40)}`,
        counterpartyAccountId: null,
      },
      ...{
        amount: '12.5',
        rawAmount: '12500000',
        txHash: paid.hash,
        eventIndex: 0,
        blockHeight: paid.blockHeight,
        blockHash: paid.blockHash,
      },
      ...{
        blockTime: expect.any(String),
        confirmations: 1,
        status: 'SEEN',
        historical: false,
        initiator: null,
        initiatorAccountId: null,
        requiredConfirmations: 3,
        hold: null,
        verifiedBy: null,
        revertReason: null,
        belowMinimum: false,
        purpose: null,
        replaces: null,
      },
      ...{ firstSeenAt: expect.any(String), confirmedAt: null, revertedAt: null },
    });
    const { timestamp } = await net.anvil.rpc<any>('eth_getBlockByHash', paid.blockHash, false);
    expect(Date.parse(seen.blockTime)).toBe(Number(timestamp) * 1000);

    await net.finalize(service);
    const confirmed = await service.get(`transfers/${seen.id}`);
    expect(confirmed).toMatchObject({
      status: 'CONFIRMED',
      confirmations: 3,
      confirmedAt: expect.any(String),
    });
    await net.finalize(service);
    expect(await service.get(`transfers/${seen.id}`)).toMatchObject({ confirmations: 5 });
    const events = (await service.events()).filter(({ data }) => data.id === seen.id);
    expect(events.map(({ type, data }) => [type, data])).toEqual([
      ['transfer.seen', seen],
      ['transfer.confirmed', confirmed],
    ]);
  });

  it('stores each of several deposits in one transaction once', async () => {
    const other = await service.watch('dev', randomAddress());
    const { blockHeight } = await net.call('mintMany', [
      [wallet, wallet, other.address],
      [10n, 10n, 7n],
    ]);
    await net.finalize(service);
    await service.run('chains/dev/rescans', { fromBlock: blockHeight });
    expect(await service.transfers(own())).toMatchObject([
      { rawAmount: '10', eventIndex: 0 },
      { rawAmount: '10', eventIndex: 1 },
    ]);
    expect(await service.transfers(`addressId=${other.id}`)).toMatchObject([
      { rawAmount: '7', eventIndex: 0 },
    ]);
  });

  it('makes one row of a transfer to oneself, and a row for each of two watched parties', async () => {
    const other = await service.watch('dev', randomAddress());
    await net.pay(wallet, 10);
    await net.call('transfer', [wallet, 3n], { from: wallet });
    await net.call('transfer', [other.address, 2n], { from: wallet });
    await net.finalize(service);
    expect(await service.transfers(own())).toMatchObject([
      { direction: 'INBOUND' },
      { direction: 'SELF', rawAmount: '3' },
      {
        direction: 'OUTBOUND',
        rawAmount: '2',
        counterparty: other.address,
        counterpartyAccountId: other.accountId,
      },
    ]);
    expect(await service.transfers(`addressId=${other.id}`)).toMatchObject([
      { direction: 'INBOUND', counterpartyAccountId: address.accountId },
    ]);
  });

  it('keeps the smallest and the largest amount exact', async () => {
    const other = await service.watch('dev', randomAddress());
    await net.pay(other.address, 1);
    await net.pay(wallet, 2n ** 256n - 1n);
    await service.transfersBecome([{ amount: '0.000001', rawAmount: '1' }], `addressId=${other.id}`);
    const largest = '115792089237316195423570985008687907853269984665640564039457584007913129.639935';
    await service.transfersBecome([{ amount: largest, rawAmount: largest.replace('.', '') }], own());
  });

  it("passes over a zero transfer, an NFT's Transfer and an imitation token", async () => {
    expect((await net.call('transferFrom', [wallet, randomAddress(), 0n])).succeeded).toBe(true);
    expect((await net.call('logNft', [wallet, 5n])).succeeded).toBe(true);
    expect((await net.pay(wallet, 5, { to: await net.anvil.deploy('Token', 6) })).succeeded).toBe(true);
    await net.finalize(service);
    expect(await service.transfers(own())).toEqual([]);
  });

  it('announces a deposit that was mined, but not final, when its address was registered', async () => {
    const late = randomAddress();
    const { blockHeight } = await net.pay(late, 5);
    await service.chainWhere('dev', { scannedHeight: blockHeight });
    const { id } = await service.watch('dev', late);
    await net.finalize(service);
    expect(await service.transfers(`addressId=${id}`)).toMatchObject([
      { status: 'CONFIRMED', historical: false },
    ]);
  });

  it('confirms what is stored for a disabled address, and catches up on the rest when it is enabled', async () => {
    await net.pay(wallet, 1);
    await service.transfersBecome([{ status: 'SEEN' }], own());
    await service.patch(`addresses/${address.id}`, { status: 'DISABLED' });
    await net.pay(wallet, 2);
    await net.finalize(service);
    expect(await service.transfers(own())).toMatchObject([{ status: 'CONFIRMED', rawAmount: '1' }]);
    await service.patch(`addresses/${address.id}`, { status: 'ACTIVE' });
    await service.transfersBecome(
      [{ rawAmount: '1' }, { rawAmount: '2', status: 'CONFIRMED', historical: false }],
      own(),
    );
  });
});
