import { Command, CommandRunner } from 'nest-commander';
import { type ChainConfig, hasProvider, isFollowed } from '../../domain';
import { type Config, StartupError } from '../../platform/config';
import { ChainFamilies } from '../../providers';
import { loadSettings } from '../../settings';
import { checkBridge } from './bridge-check';
import { EndpointCheck } from './endpoint-check';
import { Trial } from './trial';

@Command({
  name: 'check',
  arguments: '[chain]',
  description: 'Try each endpoint as the service would, with no database, and say what works',
  argsDescription: { chain: 'The id of one chain. By default, all that are configured' },
})
export class CheckCommand extends CommandRunner {
  constructor(private readonly families: ChainFamilies) {
    super();
  }

  async run([chainId]: string[]): Promise<void> {
    const { config, chains } = loadSettings(process.env, this.families);
    const wanted = chains.where(({ id }) => id === (chainId ?? id));
    if (chains.size === 0)
      throw new StartupError(
        'No chain is configured. Add one with a variable such as ASSET_SYNC_RPC_ETH_MAINNET.',
      );
    if (wanted.length === 0)
      throw new StartupError(
        `There is no chain ${String(chainId)}. These are configured: ${[...chains.keys()].join(', ')}.`,
      );

    for (const chain of wanted) if (!(await this.check(chain, config))) process.exitCode = 1;
  }

  private async check(chain: ChainConfig, config: Config): Promise<boolean> {
    const trials: Trial[] = [];
    // Endpoints are tried one after the other, since they may share a key and its rate.
    for (const [index, url] of chain.rpc.entries()) {
      console.log(`${chain.id}, endpoint ${index + 1}`);
      const trial = new Trial({ ...chain, rpc: [url], quorum: 1 }, config, this.families);
      await (isFollowed(chain) ? new EndpointCheck(trial).run() : checkBridge(trial)).finally(() =>
        trial.close(),
      );
      trials.push(trial);
    }
    const fault = hasProvider(chain) ? faultOf(chain, trials) : undefined;
    const summary = hasProvider(chain)
      ? 'can be read'
      : 'has no provider to check, since its reports are pushed';
    console.log(`${chain.id} ${fault ?? summary}.\n`);
    return fault === undefined;
  }
}

function faultOf({ quorum }: ChainConfig, trials: Trial[]): string | undefined {
  const onOtherNetwork = trials.findIndex(({ isOnOtherNetwork }) => isOnOtherNetwork);
  if (onOtherNetwork >= 0)
    return `cannot be read: endpoint ${onOtherNetwork + 1} is on another network, which stops the start`;
  const working = trials.filter(({ hasFailed }) => !hasFailed).length;
  if (working >= quorum) return undefined;
  return working === 0
    ? 'cannot be read: no endpoint works'
    : `cannot be read: its quorum is ${quorum}, and only ${working} of its endpoints can serve all its assets`;
}
