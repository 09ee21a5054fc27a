import { Injectable } from '@nestjs/common';
import { msFromNow, queryOne, type Sql } from '../../../platform/database';

@Injectable()
export class WriteCheckRepository {
  /** Changes no row, and is still refused by a standby, a setting, a privilege or a trigger. */
  async tryWriting(sql: Sql): Promise<void> {
    await sql.query('UPDATE write_check SET refusal = refusal WHERE false');
  }

  /** Writes the row, with this replica's refusal if it has one. Gives the refusal of any replica that still counts. */
  async exchange(
    sql: Sql,
    own: { message: string; countsForMs: number } | undefined,
  ): Promise<string | null> {
    const { refusal } = await queryOne<{ refusal: string | null }>(
      sql,
      `UPDATE write_check SET refusal = coalesce($1, refusal), refused_until = greatest(refused_until, ${msFromNow('$2')})
       RETURNING CASE WHEN refused_until > now() THEN refusal END AS refusal`,
      [own?.message, own?.countsForMs],
    );
    return refusal;
  }
}
