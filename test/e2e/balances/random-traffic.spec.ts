import { callData, type Mined, randomAddress, type Transaction } from '../../../tools/devkit/anvil';
import { Random } from '../../simulation/random';
import { Devnet } from '../../support/devnet';
import { rawBalances, reconcile } from '../../support/reconciling';

const GAS_PRICE = 10n ** 10n;

describe('after random traffic on a real node', () => {
  it.each([1, 2])(
    'every balance equals that of the node to the wei, now and in the past, under seed %i',
    async (seed) => {
      const random = new Random(`traffic ${seed}`);
      const net = await Devnet.start();
      const { anvil, token } = net;
      const [wrapped, forwarder] = [await anvil.deploy('Wrapped'), await anvil.deploy('Forwarder')];
      if (seed === 1) await anvil.installMulticall();
      const contracts = { T: token, W: wrapped, ETH: undefined };
      const service = await net.serve({
        assets: {
          T: { contract: token, decimals: 6 },
          W: { contract: wrapped, decimals: 18, wrapped: true },
          ETH: { native: true, decimals: 18 },
        },
      });
      const ours = Array.from({ length: 4 }, randomAddress);
      await service.watchAll('dev', ours);
      for (const to of ours) await anvil.send({ to, value: 10n ** 19n });

      const amount = () => BigInt(random.between(0, 1_000_000));
      const party = () => random.pick([...ours, randomAddress()]);
      const actions: ((from: string) => Transaction | Promise<Transaction>)[] = [
        () => ({ to: party(), value: amount() }),
        () => ({ to: party(), value: 0n }),
        () => ({ to: token, data: callData('Token', 'mint', party(), amount()) }),
        () => ({ to: token, data: callData('Token', 'transfer', party(), amount()) }),
        async (from) => ({
          to: token,
          data: callData('Token', 'transfer', ours[0], await anvil.balance(from, token)),
        }),
        () => ({ to: wrapped, data: callData('Wrapped', 'deposit'), value: 3n * amount() }),
        () => ({ to: wrapped, data: callData('Wrapped', 'withdraw', amount()) }),
        () => ({ to: wrapped, data: callData('Wrapped', 'transfer', party(), amount()) }),
        ...['forward', 'forwardAndRevert', 'ignoreFailure', 'payBySelfDestruct'].map((name) => () => ({
          to: forwarder,
          data: callData('Forwarder', name, party()),
          value: amount(),
        })),
      ];
      const act = async (): Promise<Mined> => {
        const from = random.pick(ours);
        return anvil.send({ from, gasPrice: GAS_PRICE, ...(await random.pick(actions)(from)) });
      };

      const kept: Mined[] = [];
      // The deeper reorgs take confirmed blocks away, and with them fees and wraps.
      for (const depth of [1, 6, 2, 8]) {
        for (let count = 0; count < 20; count++) kept.push(await act());
        const reorganise = await anvil.forkPoint();
        for (let count = 0; count < depth; count++) await act();
        const height = await anvil.height();
        await service.chainWhere('dev', { scannedHeight: height, confirmedHeight: height - 2 });
        await reorganise();
      }
      await anvil.mine(10);
      await net.finalize(service);

      expect(kept.filter(({ succeeded }) => !succeeded).length).toBeGreaterThan(3);
      expect((await service.all('wraps')).length).toBeGreaterThan(3);
      const fees = await service.all('fees');
      expect(fees.map(({ txHash, rawAmount }) => `${txHash} ${rawAmount}`).sort()).toEqual(
        kept.map(({ hash, fee }) => `${hash} ${fee}`).sort(),
      );
      for (const height of [undefined, kept[15]!.blockHeight, kept[50]!.blockHeight]) {
        const books = await rawBalances(service, height ? `chainId=dev&atBlock=${height}` : '');
        for (const address of ours) {
          for (const [asset, contract] of Object.entries(contracts))
            expect([asset, height, String(books[`${address} ${asset}`] ?? 0)]).toEqual([
              asset,
              height,
              String(await anvil.balance(address, contract, height)),
            ]);
        }
      }
      net.proxy.calls.length = 0;
      expect(await reconcile(service, 'dev', () => anvil.mine(2))).toMatchObject({
        status: 'MATCHED',
        checked: 12,
        healed: 0,
      });
      expect(net.proxy.callsTo('eth_getBalance')).toHaveLength(seed === 1 ? 0 : 4);
    },
  );
});
