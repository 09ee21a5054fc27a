import { Injectable } from '@nestjs/common';
import { findAsset } from '../../domain';
import { Database } from '../../platform/database';
import { AddressBook } from '../accounts';
import { ChainsService } from '../chains';
import type { ScopeQuery } from './api/balances.dto';
import type { Scope } from './balance';

/** Turns a caller's filters into the assets and the address that they mean. What is unknown matches nothing. */
@Injectable()
export class ScopeFinder {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly addressBook: AddressBook,
  ) {}

  async find({ chainId, asset: symbol, accountId, addressId }: ScopeQuery): Promise<Scope> {
    const owner = addressId === undefined ? undefined : await this.addressBook.find(this.db, addressId);
    const chains = (await this.chains.list(this.db)).filter(
      ({ id }) => (chainId ?? id) === id && (addressId === undefined || owner?.chainId === id),
    );
    const assets = chains.flatMap((chain) =>
      chain.assets
        .filter((asset) => symbol === undefined || asset === findAsset(chain, symbol))
        .map((asset) => ({ chain, asset })),
    );
    return { assets: assets.sort((a, b) => a.asset.id - b.asset.id), accountId, address: owner?.address };
  }
}
