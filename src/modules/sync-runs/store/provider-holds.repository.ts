import { Injectable } from '@nestjs/common';
import { Raw } from 'typeorm';
import { msFromNow, type Sql } from '../../../platform/database';
import { ProviderHoldEntity } from './provider-hold.entity';

@Injectable()
export class ProviderHoldsRepository {
  /** Keeps the runs of every replica away from a chain's provider. It never shortens a hold. */
  async hold(sql: Sql, chainId: string, ms: number): Promise<void> {
    await sql.query(
      `INSERT INTO provider_holds VALUES ($1, ${msFromNow('$2')})
       ON CONFLICT (chain_id) DO UPDATE SET held_until = greatest(provider_holds.held_until, excluded.held_until)`,
      [chainId, ms],
    );
  }

  /** The end of each hold that is in force, by chain id. */
  async current(sql: Sql): Promise<Map<string, number>> {
    const where = { heldUntil: Raw((column) => `${column} > now()`) };
    const holds = await sql.orm((orm) => orm.findBy(ProviderHoldEntity, where));
    return new Map(holds.map(({ chainId, heldUntil }) => [chainId, heldUntil.getTime()]));
  }
}
