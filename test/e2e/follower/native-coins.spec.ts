import { encodeDeployData, getContractAddress, pad, toHex } from 'viem/utils';
import { callData, FAUCET, type Mined, randomAddress } from '../../../tools/devkit/anvil';
import { artifact } from '../../../tools/devkit/contracts';
import { Devnet } from '../../support/devnet';
import { RpcError } from '../../support/rpc-server';
import { Service } from '../../support/service';

const TRACERS = ['debug_traceBlockByHash', 'trace_block', 'debug_traceBlockByNumber'];
const ETH = { native: true, decimals: 18 };

/** A devnet whose node supports only this tracing method, or none. */
async function netWithTracer(only: string | undefined): Promise<Devnet> {
  const net = await Devnet.start();
  net.proxy.onCall = ({ method }, honest) =>
    TRACERS.includes(method) && method !== only
      ? Promise.reject(new RpcError(-32601, 'method not found'))
      : honest();
  return net;
}

describe.each(TRACERS)('native coins through %s', (tracer) => {
  it("add up, with fees, to each address's real change in balance, by the follower, history and rescans alike", async () => {
    const net = await netWithTracer(tracer);
    const { anvil } = net;
    const forwarder = await anvil.deploy('Forwarder');
    const service = await net.serve({ assets: { ETH } });
    const [wallet, other, byHistory, byRescan] = [
      randomAddress(),
      randomAddress(),
      randomAddress(),
      randomAddress(),
    ];
    const vault = getContractAddress({ from: wallet as any, nonce: 2n }).toLowerCase();
    await service.watchAll('dev', [wallet, other, forwarder, vault]);
    const through = (name: string, to: string, value: bigint) =>
      anvil.send({ to: forwarder, value, data: callData('Forwarder', name, to) });

    await anvil.send({ to: wallet, value: 10n ** 19n });
    await through('forward', wallet, 1n);
    await through('forwardByDelegate', wallet, 2n);
    await through('payBySelfDestruct', wallet, 3n);
    expect((await through('ignoreFailure', wallet, 400n)).succeeded).toBe(true);
    expect((await through('forwardAndRevert', wallet, 500n)).succeeded).toBe(false);
    await anvil.send({ to: wallet, value: 0n });
    const sent: Mined[] = [
      await anvil.send({ from: wallet, to: other, value: 6n }),
      await anvil.send({ from: wallet, to: forwarder, value: 700n }),
      await anvil.send({ from: wallet, value: 8n, data: encodeDeployData(artifact('Vault')) }),
      await anvil.send({ from: wallet, to: wallet, value: 9n }),
    ];
    for (const late of [byHistory, byRescan]) await through('forward', late, 11n);
    await net.finalize(service);
    await service.watch('dev', byHistory, { fromBlock: 0 });
    await service.watchAll('dev', [byRescan], { fromBlock: 0 });
    expect(await service.runsEnded()).toMatchObject([{ status: 'SUCCEEDED' }, { status: 'SUCCEEDED' }]);

    const transfers = await service.transfers('status=CONFIRMED');
    expect(transfers.filter(({ address }) => address === wallet).map(({ rawAmount }) => rawAmount)).toEqual([
      String(10n ** 19n),
      '1',
      '2',
      '3',
      '6',
      '8',
      '9',
    ]);
    for (const address of [wallet, other, forwarder, vault, byHistory, byRescan]) {
      const signs: any = { INBOUND: 1n, OUTBOUND: -1n, SELF: 0n };
      const moved = transfers
        .filter((each) => each.address === address)
        .reduce<bigint>((sum, each) => sum + (signs[each.direction] as bigint) * BigInt(each.rawAmount), 0n);
      const fees = address === wallet ? sent.reduce((sum, { fee }) => sum + fee, 0n) : 0n;
      expect([address, moved - fees]).toEqual([
        address,
        BigInt(await anvil.rpc('eth_getBalance', address, 'latest')),
      ]);
    }
    expect(net.proxy.callsTo(tracer).length).toBeGreaterThan(10);
  });
});

describe('a node that cannot trace', () => {
  it('is refused for a native asset', async () => {
    const net = await netWithTracer(undefined);
    const service = await Service.start({ chains: { dev: net.chain({ assets: { ETH } }) } });
    await service.chainWhere('dev', {
      status: 'DOWN',
      scannedHeight: null,
      lastError: expect.stringContaining('traces: false'),
    });
  });

  it('gives the own values of transactions that succeeded, if the chain says traces: false', async () => {
    const net = await netWithTracer(undefined);
    const forwarder = await net.anvil.deploy('Forwarder');
    const service = await net.serve({ assets: { ETH }, traces: false });
    const wallet = randomAddress();
    const vault = getContractAddress({ from: FAUCET, nonce: 5n }).toLowerCase();
    await service.watchAll('dev', [wallet, forwarder, vault]);
    await net.anvil.send({ to: wallet, value: 1n });
    expect((await net.anvil.send({ to: forwarder, value: 2n })).succeeded).toBe(false);
    await net.anvil.send({ to: randomAddress(), value: 3n });
    await net.anvil.send({ value: 4n, data: encodeDeployData(artifact('Vault')) });
    await net.finalize(service);
    expect(await service.transfers()).toMatchObject([
      { address: wallet, rawAmount: '1' },
      { address: vault, rawAmount: '4' },
    ]);
  });
});

describe('a chain that logs its coin as a token too', () => {
  it.each([`0x${'800a'.padStart(40, '0')}`, `0x${'e'.padStart(40, 'f')}`])(
    'from %s yields one deposit',
    async (emitter) => {
      const net = await Devnet.start();
      const service = await net.serve({ assets: { ETH, T: { contract: net.token, decimals: 6 } } });
      const { address: wallet } = await service.watch('dev', randomAddress());
      // The emitter gets a token's code, and the wallet gets code that calls the emitter's `mint` with whatever it
      // is paid. One transaction then both moves the coin and logs a Transfer of the same amount.
      await net.anvil.rpc('anvil_setCode', emitter, await net.anvil.rpc('eth_getCode', net.token, 'latest'));
      const mintSelector = callData('Token', 'mint', wallet, 7n).slice(0, 10);
      const code = [
        '63',
        mintSelector.slice(2),
        '60e01b5f52',
        '30600452',
        '34602452',
        '5f5f60445f5f',
        '73',
        emitter.slice(2),
        '5af100',
      ].join('');
      await net.anvil.rpc('anvil_setCode', wallet, `0x${code}`);

      const { hash } = await net.anvil.send({ to: wallet, value: 7n });
      const { logs } = await net.anvil.rpc<any>('eth_getTransactionReceipt', hash);
      expect(logs).toMatchObject([
        { address: emitter, data: toHex(7n, { size: 32 }), topics: { 2: pad(wallet) } },
      ]);
      await net.finalize(service);
      expect(await service.transfers()).toMatchObject([{ asset: 'ETH', rawAmount: '7' }]);
    },
  );
});
