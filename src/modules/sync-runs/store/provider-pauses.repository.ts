import { Injectable } from '@nestjs/common';
import { Raw } from 'typeorm';
import { msFromNow, type Sql } from '../../../platform/database';
import { ProviderPauseEntity } from './provider-pause.entity';

@Injectable()
export class ProviderPausesRepository {
  /** Keeps the runs of every replica away from a chain's provider. A longer pause stays as it is. */
  async pause(sql: Sql, chainId: string, ms: number): Promise<void> {
    await sql.query(
      `INSERT INTO provider_holds VALUES ($1, ${msFromNow('$2')})
       ON CONFLICT (chain_id) DO UPDATE SET held_until = greatest(provider_holds.held_until, excluded.held_until)`,
      [chainId, ms],
    );
  }

  /** The end of each pause that is in force, by chain id. */
  async current(sql: Sql): Promise<Map<string, number>> {
    const where = { heldUntil: Raw((column) => `${column} > now()`) };
    const pauses = await sql.orm((orm) => orm.findBy(ProviderPauseEntity, where));
    return new Map(pauses.map(({ chainId, heldUntil }) => [chainId, heldUntil.getTime()]));
  }
}
