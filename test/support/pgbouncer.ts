import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort } from '../../tools/devkit/child';
import { findProgram, runSql, serverDirectory } from '../../tools/devkit/postgres-cluster';
import { until } from '../../tools/devkit/wait';
import { onCleanup } from './cleanup';
import { hasPostgres } from './database';

export const describeWithPgBouncer = hasPostgres && findProgram('pgbouncer') ? describe : describe.skip;

/** Gives the URL of the database behind PgBouncer's transaction mode. */
export async function startPgBouncer(databaseUrl: string, poolSize = 6): Promise<string> {
  const { hostname, port, username, password, pathname } = new URL(databaseUrl);
  const { directory, options } = serverDirectory();
  onCleanup(() => rmSync(directory, { recursive: true }));
  const ownPort = await freePort();
  writeFileSync(
    join(directory, 'pgbouncer.ini'),
    `[databases]\npooled = host=${hostname} port=${port || 5432} dbname=${pathname.slice(1)} user=${username} ${password && `password=${password}`}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${ownPort}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = ${poolSize}
server_reset_query_always = 1\n`,
  );
  const bouncer = new Child(findProgram('pgbouncer')!, ['pgbouncer.ini'], options);
  onCleanup(() => bouncer.stop());
  const url = `postgres://any@127.0.0.1:${ownPort}/pooled`;
  await until(() => runSql(url, 'SELECT 1'));
  return url;
}
