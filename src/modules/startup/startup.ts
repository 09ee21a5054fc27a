import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { StartupError } from '../../platform/config';
import { Adapters, ConfiguredChains } from '../../providers';
import { ChainSetup } from './chain-setup';
import { StartupProbes } from './startup-probes';

/** Makes the configured chains ready, before the first request is served or the first job runs. */
@Injectable()
export class Startup implements OnModuleInit {
  private readonly logger = new Logger(Startup.name);

  constructor(
    private readonly chains: ConfiguredChains,
    private readonly adapters: Adapters,
    private readonly setup: ChainSetup,
    private readonly probes: StartupProbes,
  ) {}

  async onModuleInit(): Promise<void> {
    if (this.chains.size === 0) {
      this.logger.warn(
        'No chain is configured. Add one with a variable such as ASSET_SYNC_RPC_ETH_MAINNET=https://your-node, ' +
          'or in asset-sync.yaml: see docs/configuration.md.',
      );
    }
    this.refuseUselessAutoWatch();
    await this.setup.storeChains();
    await this.probes.checkAll();
    // Only after the probes: every replica reads a stored asset, so a mistyped one would stop them all.
    await this.setup.storeAssets();
  }

  /** Watches that nobody can look up would never end, and would fill the cap that all chains share. */
  private refuseUselessAutoWatch(): void {
    const [chain] = this.chains.where(({ id, autoWatch }) => autoWatch && !this.adapters.of(id).transactions);
    if (chain)
      throw new StartupError(
        `chains.${chain.id}.autoWatch: ${chain.provider} chains cannot look transactions up.`,
      );
  }
}
