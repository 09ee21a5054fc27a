import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../platform/database';
import { ProviderFailureEntity } from './provider-failure.entity';

/** A bridge's streak of failures across runs. A run of one address cannot tell an outage by itself. */
@Injectable()
export class ProviderFailuresRepository {
  /** Gives how many different addresses have now failed in a row. */
  async add(tx: Transaction, chainId: string, addressId: string): Promise<number> {
    await tx.query('INSERT INTO provider_failures VALUES ($1, $2) ON CONFLICT DO NOTHING', [
      chainId,
      addressId,
    ]);
    return tx.orm((orm) => orm.countBy(ProviderFailureEntity, { chainId }));
  }

  async clear(tx: Transaction, chainId: string): Promise<void> {
    await tx.orm((orm) => orm.delete(ProviderFailureEntity, { chainId }));
  }
}
