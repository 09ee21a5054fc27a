import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { ConfiguredChains } from '../../providers';
import { ChainSetup } from './chain-setup';
import { StartupProbes } from './startup-probes';

/** Makes the configured chains ready, before the first request is served or the first job runs. */
@Injectable()
export class Startup implements OnModuleInit {
  private readonly logger = new Logger(Startup.name);

  constructor(
    private readonly chains: ConfiguredChains,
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
    await this.setup.storeChains();
    await this.probes.checkAll();
    // Only after the probes: every replica reads a stored asset, so a mistyped one would stop them all.
    await this.setup.storeAssets();
  }
}
