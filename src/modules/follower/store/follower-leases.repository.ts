import { Injectable } from '@nestjs/common';
import { msFromNow, type Sql } from '../../../platform/database';
import { type Claimed, type Lease, Leases } from '../../../platform/jobs';
import { CHAINS_VIEW } from '../../chains';
import { FollowerLeaseEntity } from './follower-lease.entity';

@Injectable()
export class FollowerLeasesRepository {
  constructor(private readonly leases: Leases) {}

  async addMissing(sql: Sql, chainIds: string[]): Promise<void> {
    const rows = chainIds.toSorted().map((id) => ({ id }));
    await sql.orm((orm) =>
      orm.createQueryBuilder().insert().into(FollowerLeaseEntity).values(rows).orIgnore().execute(),
    );
  }

  /** Leases the readable one of these chains that has been due for longest. */
  claimOne(chainIds: string[]): Promise<Claimed<{ id: string }>[]> {
    return this.leases.claim({
      table: 'follower_leases',
      where: `id = ANY($1) AND next_poll_at <= now()
        AND (SELECT is_readable FROM ${CHAINS_VIEW} chain WHERE chain.id = follower_leases.id)`,
      parameters: [chainIds],
      orderBy: 'next_poll_at',
      limit: 1,
    });
  }

  /** No replica takes the chain again until it has rested. */
  async release(sql: Sql, { ids, epoch }: Lease, restMs: number): Promise<void> {
    await sql.query(
      `UPDATE follower_leases SET next_poll_at = ${msFromNow('$3')}, lease_epoch = NULL, lease_until = NULL
       WHERE id = ANY($1) AND lease_epoch = $2`,
      [ids, epoch, restMs],
    );
  }
}
