import { Injectable } from '@nestjs/common';
import type { Asset, AssetConfig, ChainConfig } from '../../domain';
import type { Sql, Transaction } from '../../platform/database';
import { AssetsRepository } from './store/assets.repository';
import { type ChainIdentity, ChainsRepository } from './store/chains.repository';

export interface StoredChain extends ChainIdentity {
  hasBeenRead: boolean;
}

/** Stores which chains and assets there are. The caller decides whether a change is safe. */
@Injectable()
export class ChainCatalog {
  constructor(
    private readonly chains: ChainsRepository,
    private readonly assets: AssetsRepository,
  ) {}

  /** Stores a chain unless its id is known, and gives what is stored under that id. */
  async add(tx: Transaction, chain: ChainConfig): Promise<StoredChain> {
    const { family, network, scannedHeight } = await this.chains.insertIfMissing(
      tx,
      chain.id,
      identityOf(chain),
    );
    return { family, network, hasBeenRead: scannedHeight !== null };
  }

  changeNetwork(tx: Transaction, chain: ChainConfig): Promise<void> {
    return this.chains.setIdentity(tx, chain.id, identityOf(chain));
  }

  assetsOf(sql: Sql, chainId: string): Promise<Asset[]> {
    return this.assets.ofChain(sql, chainId);
  }

  /** Raises the chain's revision, which is how every replica learns of the change. */
  async saveAssets(tx: Transaction, chainId: string, added: AssetConfig[], changed: Asset[]): Promise<void> {
    if (added.length + changed.length === 0) return;
    for (const asset of changed) await this.assets.update(tx, asset);
    for (const asset of added) await this.assets.insert(tx, chainId, asset);
    await this.chains.raiseRevision(tx, chainId);
  }
}

function identityOf({ traits, network }: ChainConfig): ChainIdentity {
  return { family: traits.storedAs, network };
}
