import { Injectable } from '@nestjs/common';
import { type ChainConfig, hasProvider } from '../../domain';
import { StartupError } from '../../platform/config';
import { Database, takeAdvisoryLock, type Transaction } from '../../platform/database';
import { ConfiguredChains } from '../../providers';
import { AddressBook } from '../accounts';
import { AssetListing } from '../assets';
import { ChainCatalog, ChainProgress } from '../chains';
import { Ledger } from '../ledger';

/** Long enough for a frozen replica to lose its locks. */
const LOCK_PATIENCE_MS = 120_000;

/** Stores the configured chains and assets, and refuses changes that would falsify stored data. */
@Injectable()
export class ChainSetup {
  constructor(
    private readonly db: Database,
    private readonly chains: ConfiguredChains,
    private readonly catalog: ChainCatalog,
    private readonly progress: ChainProgress,
    private readonly addressBook: AddressBook,
    private readonly ledger: Ledger,
    private readonly assets: AssetListing,
  ) {}

  storeChains(): Promise<void> {
    return this.forEachChain((tx, chain) => this.storeChain(tx, chain));
  }

  storeAssets(): Promise<void> {
    return this.forEachChain((tx, chain) => this.storeAssetsOf(tx, chain));
  }

  /** `store` gives the mistakes that it found. If there are any, nothing is stored. */
  private forEachChain(store: (tx: Transaction, chain: ChainConfig) => Promise<string[]>): Promise<void> {
    // In the order in which everything else locks chains.
    const chains = [...this.chains.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    const storeAll = async (tx: Transaction): Promise<void> => {
      await takeAdvisoryLock(tx, 'configuration');
      const mistakes: string[] = [];
      for (const chain of chains) mistakes.push(...(await store(tx, chain)));
      if (mistakes.length > 0)
        throw StartupError.listing('The configuration contradicts stored data:', mistakes);
    };
    return this.db.transactionAtAll(
      ['configuration', ...chains.map(({ id }) => `chain ${id}`)],
      storeAll,
      LOCK_PATIENCE_MS,
    );
  }

  private async storeChain(tx: Transaction, chain: ChainConfig): Promise<string[]> {
    const { family, network, hasBeenRead } = await this.catalog.add(tx, chain);
    if (family !== chain.traits.storedAs || network !== chain.network) {
      if (hasBeenRead || (await this.addressBook.hasAnyOn(tx, chain.id))) {
        const was = network === null ? `a ${family} chain` : `the ${family} network ${network}`;
        return [`chains.${chain.id}: is stored as ${was}. Give another network another id`];
      }
      await this.catalog.changeNetwork(tx, chain);
    }
    if (!hasProvider(chain)) await this.progress.setProviderError(tx, chain.id, null);
    return [];
  }

  private async storeAssetsOf(tx: Transaction, chain: ChainConfig): Promise<string[]> {
    const mistakes = await this.assets.applyConfigured(await this.ledger.lock(tx, chain.id), chain.assets);
    return mistakes.map((mistake) => `chains.${chain.id}.assets.${mistake}`);
  }
}
