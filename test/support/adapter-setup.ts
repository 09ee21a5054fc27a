import { Adapters, type FollowedAdapter, type RangePage } from '../../src/providers';
import type { ReportedAdapter } from '../../src/providers/adapter';
import { writeChains } from '../../tools/devkit/service-process';
import { onCleanup } from './cleanup';
import { testDirectory } from './database';
import { familiesOf, loadConfig } from './families';

/** A test knows which kind of chain it has opened, and uses only that kind's members. */
export type TestedAdapter = Omit<FollowedAdapter & Omit<ReportedAdapter, 'source'>, 'source'>;

/** A chain's adapter without the service around it. `read` gives one page, with `watched` as the registered addresses. */
export function openAdapter(chain: object, watched: string[] = []) {
  const config = loadConfig({ ASSET_SYNC_CONFIG: writeChains(testDirectory(), { chain }) });
  const adapters = new Adapters(config, { inc: () => undefined } as any, config.chains, familiesOf());
  onCleanup(() => adapters.onApplicationShutdown());
  const adapter = adapters.of('chain') as unknown as TestedAdapter;
  const assets = config.chains.get('chain')!.assets.map((asset, id) => ({ ...asset, id }));
  const call = { signal: new AbortController().signal };
  const registeredAmong = (addresses: string[]) =>
    Promise.resolve(new Set(addresses.filter((address) => watched.includes(address))));
  const read = (from: number, to: number, address?: string): Promise<RangePage> =>
    adapter.ranges.read(
      {
        from,
        to,
        assets,
        anchor: null,
        purpose: { kind: 'inspection', isFinal: true },
        address,
        registeredAmong,
      },
      call,
    );
  return { adapter, call, read, assets };
}
