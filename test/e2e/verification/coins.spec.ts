import { toHex } from 'viem';
import { callData, randomAddress } from '../../../tools/devkit/anvil';
import { followThrough, MILLION, tellTruth } from '../../support/lies';
import { RpcError, type RpcProxy } from '../../support/rpc-server';

const withCoin = () => ({ assets: { ETH: { native: true, decimals: 18 } } });

/** Replaces a text in every answer, so that the endpoint's blocks, transactions, receipts and traces all tell one story. */
function replaceEverywhere(proxy: RpcProxy, text: string, by: string): void {
  proxy.onCall = async (_call, honest) => JSON.parse(JSON.stringify(await honest()).replaceAll(text, by));
}

describe('verifying the coin', () => {
  it.each(['directly', 'through a contract'])(
    'disputes an amount that was paid %s, until the endpoints agree',
    async (how) => {
      const { net, proxies, service, wallet, scanned } = await followThrough(2, withCoin);
      const value = 123_456_789n;
      const forwarder = await net.anvil.deploy('Forwarder');
      replaceEverywhere(proxies[0], `"${toHex(value)}"`, `"${toHex(MILLION)}"`);
      await net.anvil.send(
        how === 'directly'
          ? { to: wallet, value }
          : { to: forwarder, value, data: callData('Forwarder', 'forward', wallet) },
      );
      await scanned();
      await net.finalize(service);
      await service.transfersBecome([{ rawAmount: String(MILLION), status: 'SEEN', hold: 'DISPUTED' }]);

      tellTruth(proxies[0]);
      await service.transfersBecome([
        { rawAmount: String(MILLION), status: 'REVERTED', confirmedAt: null },
        { rawAmount: String(value), status: 'CONFIRMED', verifiedBy: 2, eventIndex: 0 },
      ]);
    },
  );

  it('asks an endpoint that cannot trace about all that needs no trace', async () => {
    const { net, proxies, service, wallet, restartWith, scanned } = await followThrough(2, withCoin);
    proxies[1].onCall = ({ method }, honest) => {
      if (method.includes('trace')) throw new RpcError(-32601, 'method not found');
      return honest();
    };
    await service.stop();
    const restarted = await restartWith(proxies);
    const forwarder = await net.anvil.deploy('Forwarder');
    await net.anvil.send({ to: wallet, value: 1n });
    await net.anvil.send({ to: forwarder, value: 2n, data: callData('Forwarder', 'forward', wallet) });
    await scanned(restarted);
    await net.finalize(restarted);
    await restarted.transfersBecome([
      { rawAmount: '1', status: 'CONFIRMED', verifiedBy: 2 },
      { rawAmount: '2', status: 'CONFIRMED', verifiedBy: 1 },
    ]);
  });
});

describe('the initiator', () => {
  it('of a coin that a contract paid is no stranger on the word of one endpoint', async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(2, withCoin);
    const [from, forwarder] = [randomAddress(), await net.anvil.deploy('Forwarder')];
    await net.anvil.fund(from);
    replaceEverywhere(proxies[0], `"from":"${from}"`, `"from":"${randomAddress()}"`);
    await net.anvil.send({
      from,
      to: forwarder,
      value: 1n,
      data: callData('Forwarder', 'forward', wallet),
    });
    await scanned();
    await net.finalize(service);
    await service.transfersBecome([{ status: 'SEEN', hold: 'DISPUTED' }]);

    tellTruth(proxies[0]);
    await service.transfersBecome([{ status: 'CONFIRMED', initiator: from }]);
  });

  it('is not one of our own accounts on the word of one endpoint', async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(2);
    const gasTank = await service.watch('dev', randomAddress());
    const sender = randomAddress();
    await net.anvil.fund(sender);
    replaceEverywhere(proxies[0], `"from":"${sender}"`, `"from":"${gasTank.address}"`);
    await net.pay(wallet, 5, { from: sender });
    await scanned();
    await net.finalize(service);
    await service.transfersBecome([{ status: 'SEEN', hold: 'DISPUTED' }]);

    tellTruth(proxies[0]);
    await service.transfersBecome([{ status: 'CONFIRMED', initiator: sender, initiatorAccountId: null }]);
  });
});
