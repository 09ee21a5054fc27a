import { type PoolConfig, TypeOverrides, types } from 'pg';
import type { DataSourceOptions } from 'typeorm';
import { MIGRATIONS } from '../../../../migrations';
import type { DatabaseLocation } from '../database-location';
import { MarkingClient } from './format-marker';
import { SnakeCaseNamingStrategy } from './naming-strategy';

/** This timeout also bounds the wait for a free connection. The watchdog cuts both short when the database is down. */
const CONNECT_TIMEOUT_MS = 10_000;

export function dataSourceOptions(location: DatabaseLocation, poolSize: number): DataSourceOptions {
  // Heights, counts and sequence numbers stay far below 2^53. Amounts are numeric, and arrive as text.
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);

  const pool: PoolConfig = {
    ...location.connection,
    Client: MarkingClient,
    types: parsers,
    keepAlive: true,
    ...(location.embedded
      ? { max: 1, idleTimeoutMillis: 0 }
      : { max: poolSize, idleTimeoutMillis: 60_000, connectionTimeoutMillis: CONNECT_TIMEOUT_MS }),
  };
  return {
    type: 'postgres',
    applicationName: 'asset-sync',
    extra: pool,
    installExtensions: false,
    namingStrategy: new SnakeCaseNamingStrategy(),
    migrations: MIGRATIONS,
  };
}
