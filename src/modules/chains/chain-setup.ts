import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleInit } from '@nestjs/common';
import { type ChainConfig, Config, StartupError } from '../../platform/config';
import { advisoryLockSql, Database, queryOne, type Transaction } from '../../platform/database';
import { planAssetChanges, type StoredAsset } from './asset-changes';
import { FAMILIES } from './chain';

/** Stores the configured chains and assets at start, and refuses changes that would falsify stored data. */
@Injectable()
export class ChainSetup implements OnModuleInit, OnApplicationBootstrap {
  private readonly logger = new Logger(ChainSetup.name);

  constructor(
    private readonly db: Database,
    private readonly config: Config,
  ) {}

  async onModuleInit(): Promise<void> {
    if (this.config.chains.size === 0) {
      this.logger.warn(
        'No chain is configured. Add one with a variable such as ASSET_SYNC_RPC_ETH_MAINNET=https://your-node, ' +
          'or in asset-sync.yaml: see docs/configuration.md.',
      );
    }
    await this.forEachChain((tx, chain) => this.storeChain(tx, chain));
  }

  /** After the start-up probes: every replica reads a stored asset, so a mistyped one would stop them all. */
  onApplicationBootstrap(): Promise<void> {
    return this.forEachChain((tx, chain) => this.storeAssets(tx, chain));
  }

  /** `store` gives the mistakes that it found. */
  private forEachChain(store: (tx: Transaction, chain: ChainConfig) => Promise<string[]>): Promise<void> {
    // In the order in which everything else locks chains.
    const chains = [...this.config.chains.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    return this.db.transaction(async (tx) => {
      await tx.query(advisoryLockSql('configuration'));
      const mistakes: string[] = [];
      for (const chain of chains) mistakes.push(...(await store(tx, chain)));
      if (mistakes.length > 0)
        throw StartupError.listing('The configuration contradicts stored data:', mistakes);
    });
  }

  private async storeChain(tx: Transaction, { id, provider, network }: ChainConfig): Promise<string[]> {
    const family = FAMILIES[provider];
    const stored = await queryOne<{ family: string; network: string | null; positioned: boolean }>(
      tx,
      `INSERT INTO chains (id, family, network) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET id = chains.id
       RETURNING family, network, scanned_height IS NOT NULL AS positioned`,
      [id, family, network],
    );
    if (stored.family !== family || stored.network !== network) {
      const watched = await tx.query('SELECT FROM addresses WHERE chain_id = $1 LIMIT 1', [id]);
      if (stored.positioned || watched.length > 0) {
        const was =
          stored.network === null
            ? 'a bridge or push chain'
            : `the ${stored.family} network ${stored.network}`;
        return [`chains.${id}: is stored as ${was}. Give another network another id`];
      }
      await tx.query('UPDATE chains SET family = $2, network = $3 WHERE id = $1', [id, family, network]);
    }
    if (provider === 'push')
      await tx.query(`UPDATE chains SET status = 'UP', last_error = NULL WHERE id = $1`, [id]);
    return [];
  }

  private async storeAssets(tx: Transaction, chain: ChainConfig): Promise<string[]> {
    const stored = await tx.query<StoredAsset>(
      `SELECT id, symbol, contract, native, decimals, enabled,
         (SELECT min(block_height) FROM transfers WHERE asset_id = assets.id) IS NOT NULL AS "hasTransfers"
       FROM assets WHERE chain_id = $1`,
      [chain.id],
    );
    const { inserts, updates, mistakes } = planAssetChanges(chain.assets, stored);
    for (const { id, symbol, contract, native, decimals, enabled } of updates) {
      await tx.query(
        'UPDATE assets SET symbol = $2, contract = $3, native = $4, decimals = $5, enabled = $6 WHERE id = $1',
        [id, symbol, contract, native, decimals, enabled],
      );
    }
    for (const { symbol, contract, native, decimals, enabled } of inserts) {
      await tx.query(
        'INSERT INTO assets (chain_id, symbol, contract, native, decimals, enabled) VALUES ($1, $2, $3, $4, $5, $6)',
        [chain.id, symbol, contract, native, decimals, enabled],
      );
    }
    if (inserts.length + updates.length > 0) {
      await tx.query('UPDATE chains SET revision = revision + 1 WHERE id = $1', [chain.id]);
    }
    return mistakes.map((mistake) => `chains.${chain.id}.assets.${mistake}`);
  }
}
