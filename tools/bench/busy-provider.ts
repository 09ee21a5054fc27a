import { join } from 'node:path';
import { Child } from '../devkit/child';
import { NETWORK, TOKEN } from './provider/busy-chain';

/** The busy token's provider, which runs in a process of its own. */
export class BusyProvider {
  private constructor(
    readonly url: string,
    readonly blocks: number,
  ) {}

  static async with<T>(
    { blocks, timestampsInLogs = true }: { blocks: number; timestampsInLogs?: boolean },
    work: (provider: BusyProvider) => Promise<T>,
  ): Promise<T> {
    const script = join(__dirname, 'provider', 'main.ts');
    const child = new Child(process.execPath, [
      ...process.execArgv,
      script,
      String(blocks),
      String(timestampsInLogs),
    ]);
    const provider = new BusyProvider(await child.printed(/listening on (\S+)\n/), blocks);
    return work(provider).finally(() => child.stop());
  }

  /** The chain's entry in the chains file. */
  get chain(): object {
    const assets = { T: { contract: TOKEN, decimals: 6 } };
    return { provider: 'evm', rpc: [this.url], network: NETWORK, stallAfter: '1d', assets };
  }

  /** Since the last time that this was asked. */
  async tally(): Promise<{ calls: number; firstLogsAt: number }> {
    return (await fetch(this.url)).json() as Promise<any>;
  }
}
