import { randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import { cleanUpAfterSuite } from '../support/cleanup';
import { Devnet } from '../support/devnet';
import { morePolls } from '../support/model-setup';
import { Service } from '../support/service';

describe('following tokens on a real node', () => {
  let net: Devnet;
  let service: Service;
  let wallet: string;
  let address: any;
  const own = () => `addressId=${address.id}`;

  cleanUpAfterSuite();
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

describe('the configuration of a followed chain', () => {
  it.each([
    ['chain id', { network: 1 }, 'wrong network: its chain id is 31337, not 1'],
    ['decimals', { decimals: 18 }, 'T has 6 decimals on the chain, not the configured 18'],
    ['contract', { contract: randomAddress() }, 'does not answer decimals()'],
  ])('is checked for its %s, and a mismatch is never read', async (_name, wrong: any, message) => {
    const net = await Devnet.start();
    const { network = 31_337, ...asset } = wrong;
    const service = await Service.start({
      chains: { dev: net.chain({ network, assets: { T: { contract: net.token, decimals: 6, ...asset } } }) },
    });
    await service.chainWhere('dev', {
      status: 'DOWN',
      lastError: expect.stringContaining(message),
      scannedHeight: null,
    });
    const account = await service.post('accounts');
    expect(
      await service.request('POST', `accounts/${account.id}/addresses`, {
        chainId: 'dev',
        address: randomAddress(),
      }),
    ).toMatchObject({ status: 503 });
    expect(net.proxy.callsTo('eth_getLogs')).toEqual([]);
  });

  it('cannot change an asset that has transfers, or the network', async () => {
    const net = await Devnet.start();
    const service = await net.serve();
    await net.pay((await service.watch('dev', randomAddress())).address, 1);
    await service.transfersBecome([{}]);
    await service.stop();

    const startWith = (more: object) => service.replica({ chains: { dev: net.chain(more) } });
    await expect(startWith({ assets: { T: { contract: net.token, decimals: 8 } } })).rejects.toThrow(
      'T: has transfers',
    );
    await expect(startWith({ assets: { T: { contract: randomAddress(), decimals: 6 } } })).rejects.toThrow(
      'T: has transfers',
    );
    await expect(startWith({ assets: { RENAMED: { contract: net.token, decimals: 6 } } })).rejects.toThrow(
      'already stored as T',
    );
    await expect(startWith({ network: 5 })).rejects.toThrow('another id');
  });

  it('keeps watching a stored asset that it no longer lists, until that says enabled: false', async () => {
    const net = await Devnet.start();
    const second = { contract: await net.anvil.deploy('Token', 2), decimals: 2 };
    let service = await net.serve();
    const { address } = await service.watch('dev', randomAddress());
    service = await service.restart({ chains: { dev: net.chain({ assets: { U: second } }) } });
    await net.pay(address, 1);
    await net.pay(address, 2, { to: second.contract });
    await service.transfersBecome([{ asset: 'T' }, { asset: 'U', amount: '0.02' }]);

    service = await service.restart({
      chains: { dev: net.chain({ assets: { U: { ...second, enabled: false } } }) },
    });
    await net.pay(address, 3, { to: second.contract });
    await net.finalize(service);
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }, { status: 'CONFIRMED' }]);
  });

  it('stays disabled across a restart, and goes on where it stopped', async () => {
    const net = await Devnet.start();
    let service = await net.serve();
    const { address } = await service.watch('dev', randomAddress());
    await service.patch('chains/dev', { enabled: false });
    service = await service.restart();
    await net.pay(address, 1);
    await net.anvil.mine(10);
    expect(await service.get('chains/dev')).toMatchObject({ enabled: false, scannedHeight: 1 });
    await service.patch('chains/dev', { enabled: true });
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
  });

  it("confirms by the node's finalized tag", async () => {
    const net = await Devnet.start('--slots-in-an-epoch', '2');
    const service = await net.serve({ finality: 'finalized' });
    await net.pay((await service.watch('dev', randomAddress())).address, 1);
    await net.anvil.mine(3);
    await service.chainWhere('dev', { scannedHeight: 5 });
    await morePolls(net.proxy);
    expect(await service.transfers()).toMatchObject([{ status: 'SEEN' }]);
    await net.anvil.mine();
    await until(async () => (await service.transfers())[0].status === 'CONFIRMED');
  });
});
