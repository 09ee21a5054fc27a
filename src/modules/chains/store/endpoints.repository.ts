import { Injectable } from '@nestjs/common';
import { batchOf, msFromNow, type Sql } from '../../../platform/database';
import { EndpointEntity } from './endpoint.entity';

/** A call is dated by its age, since the replicas' clocks may differ. */
export type EndpointNews = Omit<EndpointEntity, 'calledAt'> & { ageMs: number };

@Injectable()
export class EndpointsRepository {
  ofChain(sql: Sql, chainId: string): Promise<EndpointEntity[]> {
    return sql.orm((orm) => orm.findBy(EndpointEntity, { chainId }));
  }

  /** The later call wins. Rows are written in one order, so that two replicas cannot deadlock, and a URL that is listed twice once. */
  async save(sql: Sql, news: EndpointNews[]): Promise<void> {
    const { select, parameters } = batchOf(news, {
      chain_id: ['text', (each) => each.chainId],
      endpoint_id: ['integer', (each) => each.endpointId],
      last_error: ['text', (each) => each.lastError],
      head_height: ['bigint', (each) => each.headHeight],
      age_ms: ['float8', (each) => each.ageMs],
    });
    await sql.query(
      `INSERT INTO chain_endpoints AS old
       SELECT DISTINCT ON (chain_id, endpoint_id) chain_id, endpoint_id, last_error, head_height, ${msFromNow('-age_ms')}
       FROM (${select}) news ORDER BY chain_id, endpoint_id, age_ms
       ON CONFLICT (chain_id, endpoint_id) DO UPDATE SET last_error = excluded.last_error,
         head_height = coalesce(excluded.head_height, old.head_height), called_at = excluded.called_at
       WHERE excluded.called_at > old.called_at`,
      parameters,
    );
  }
}
