import { setTimeout as sleep } from 'node:timers/promises';
import { Anvil, ANVIL_CHAIN_ID } from '../devkit/anvil';
import { until } from '../devkit/wait';
import { check, type Lab } from './lab';
import type { Measure } from './report';
import { CallCounter, register } from './workload';

/** Two tokens and the coin on anvil, which has Multicall3. */
export async function reconciliation(lab: Lab): Promise<Measure[]> {
  const anvil = await Anvil.start();
  await anvil.installMulticall();
  const token = async () => ({ contract: await anvil.deploy('Token', 6), decimals: 6 });
  const assets = { A: await token(), B: await token(), ETH: { native: true, decimals: 18 } };
  const counter = await new CallCounter(anvil.url).listen();
  const chains = {
    bench: {
      provider: 'evm',
      rpc: [counter.url],
      network: ANVIL_CHAIN_ID,
      finality: 1,
      stallAfter: '1d',
      assets,
    },
  };

  const reconcile = (addresses: number) =>
    lab.withNewService(chains, async (service) => {
      await register(service, { count: addresses });
      counter.reset();
      const { id } = await service.post('chains/bench/reconciliations');
      const result = await until(async () => {
        await sleep(500);
        const each = await service.get(`reconciliations/${id}`);
        return each.finishedAt && each;
      }, 600_000);
      check('the result', [result.status, result.checked], ['MATCHED', 3 * addresses]);
      const seconds = (Date.parse(result.finishedAt) - Date.parse(result.createdAt)) / 1000;
      return { calls: counter.calls, seconds, megabytes: service.peakMegabytes() };
    });
  const [fewer, all] = [await reconcile(20_000), await reconcile(100_000)];
  await anvil.stop();
  return [
    { name: 'Reconciling 100,000 addresses with three assets: calls', unit: '', ours: all.calls, must: 1000 },
    { name: "Its time, with the node's on the same cores", unit: ' s', ours: all.seconds },
    {
      name: 'The peak memory of registering and reconciling them, against that at 20,000 addresses',
      unit: ' MB',
      ours: all.megabytes,
      against: fewer.megabytes,
      must: 1.2,
    },
  ];
}
