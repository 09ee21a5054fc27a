import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { Devnet } from '../../support/devnet';
import { morePolls } from '../../support/model-setup';
import { Service } from '../../support/service';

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
    await service.chainWhere('dev', { scannedHeight: 1 });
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
