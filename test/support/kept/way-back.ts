import type { Pool } from 'pg';
import { FORMAT_MARKER } from '../../../src/platform/database/connecting/format-marker';

/** Deleted rows slow the next test down, and nothing vacuums them. Truncating is too slow to do each time. */
const MAX_GROWTH_BYTES = 4_000_000;

/** `version` changes with any DDL, since that writes new versions of the catalog's rows. */
const SHAPE = `SELECT (SELECT sum(pg_relation_size(oid)) FROM pg_class WHERE oid >= 16384)::float8 AS bytes,
    md5(string_agg(version, ',' ORDER BY version)) AS version
  FROM (SELECT xmin::text AS version FROM pg_class WHERE relnamespace = 'public'::regnamespace
    UNION ALL SELECT xmin::text FROM pg_proc WHERE oid >= 16384 UNION ALL SELECT xmin::text FROM pg_trigger
    UNION ALL SELECT xmin::text FROM pg_constraint UNION ALL SELECT xmin::text FROM pg_statistic WHERE starelid >= 16384
    UNION ALL SELECT setconfig::text FROM pg_db_role_setting JOIN pg_database d ON d.oid = setdatabase AND datname = current_database()) catalog`;

const RESTORING_STATEMENTS = `SELECT string_agg(statement, ';') AS statements FROM (
  SELECT format('DELETE FROM %1$I; INSERT INTO %1$I OVERRIDING SYSTEM VALUE SELECT * FROM json_populate_recordset(NULL::%1$I, %2$L)', tablename, rows) AS statement
    FROM seeds WHERE rows IS NOT NULL
  UNION ALL SELECT format('DELETE FROM %I', tablename) FROM seeds WHERE rows IS NULL
  UNION ALL SELECT format('SELECT setval(%L, %s, %L)', sequencename, coalesce(last_value, start_value), last_value IS NOT NULL)
    FROM pg_sequences WHERE schemaname = 'public') each`;

/**
 * Notes what a database holds now. The function that it gives brings every table and sequence back to that, or gives
 * false if a test has changed the schema.
 */
export async function noteWayBack(pool: Pool): Promise<() => Promise<boolean>> {
  const query = async (text: string) => (await pool.query(`${FORMAT_MARKER} ${text}`)).rows;
  const tables = await query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const seeds = tables.map(
    ({ tablename }) => `SELECT '${tablename}' AS tablename, json_agg(t)::text AS rows FROM ${tablename} t`,
  );
  const [{ statements }] = await query(
    `WITH seeds AS (${seeds.join(' UNION ALL ')}) ${RESTORING_STATEMENTS}`,
  );
  let [fresh] = await query(SHAPE);

  return async () => {
    const [{ version, bytes }] = await query(SHAPE);
    if (version !== fresh.version) return false;
    const hasGrown = bytes - fresh.bytes > MAX_GROWTH_BYTES;
    if (hasGrown) await query(`TRUNCATE ${tables.map(({ tablename }) => tablename).join()}`);
    // As a replica, a session fires no trigger and checks no foreign key.
    await query(`SET LOCAL session_replication_role = replica; ${statements}`);
    if (hasGrown) [fresh] = await query(SHAPE);
    return true;
  };
}
