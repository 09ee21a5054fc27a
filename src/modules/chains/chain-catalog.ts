import { Injectable } from '@nestjs/common';
import type { ChainConfig } from '../../domain';
import type { Sql, Transaction } from '../../platform/database';
import type { AssetEntity } from './store/asset.entity';
import { AssetsRepository } from './store/assets.repository';
import { type ChainIdentity, ChainsRepository } from './store/chains.repository';

interface StoredChain extends ChainIdentity {
  hasBeenRead: boolean;
}

/** An asset with the bookkeeping that only a change to it needs. */
export type AssetRecord = Omit<AssetEntity, 'chainId'>;

/** Stores which chains and assets there are. The caller decides whether a change is safe, and what it leaves unread. */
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

  assetsOf(sql: Sql, chainId: string): Promise<AssetRecord[]> {
    return this.assets.ofChain(sql, chainId);
  }

  /** Adds an asset that has no id, or changes one. The chain's revision rises, which is how every replica learns of it. */
  async saveAsset(
    tx: Transaction,
    chainId: string,
    asset: Omit<AssetRecord, 'id'> & { id?: number },
  ): Promise<AssetRecord> {
    const saved = await this.assets.save(tx, { ...asset, chainId });
    await this.chains.raiseRevision(tx, chainId);
    return saved;
  }
}

function identityOf({ traits, network }: ChainConfig): ChainIdentity {
  return { family: traits.storedAs, network };
}
