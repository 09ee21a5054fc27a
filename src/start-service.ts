import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { Logger } from 'nestjs-pino';
import { AppModule } from './app.module';
import { recordMigrations } from './modules/audit';
import { EVENT_SCHEMAS } from './modules/feed';
import { StartupError } from './platform/config';
import { type DatabaseLocation, Migrator } from './platform/database';
import { createHttpAdapter, logRequests, serveOpenApi } from './platform/http';
import { Shutdown } from './platform/jobs';
import type { FamilyModule } from './providers';
import type { Settings } from './settings';

/** Migrates the database, starts the service on it, and listens. */
export async function startService(
  settings: Settings,
  database: DatabaseLocation,
  families: FamilyModule[],
): Promise<NestFastifyApplication> {
  const { config } = settings;
  const migrations = await new Migrator(database, recordMigrations({ name: 'start of the service' })).up();
  const adapter = createHttpAdapter(config);
  const options = { bodyParser: false, abortOnError: false, logger: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.forRoot(settings, database, families),
    adapter,
    options,
  );
  const logger = app.get(Logger);
  app.useLogger(logger);
  if (migrations.length > 0) logger.log(`Migrated the database: ${migrations.join(', ')}`, 'Database');

  const fastify = adapter.getInstance<FastifyInstance>();
  logRequests(fastify, config);
  closeConnectionsWhileDraining(fastify, app.get(Shutdown));
  if (config.role !== 'worker') serveOpenApi(app, EVENT_SCHEMAS);

  const { host, port } = config.http;
  try {
    await app.listen(port, host);
  } catch (error) {
    await app.close().catch(() => undefined);
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall === 'listen'
      ? new StartupError(`Cannot listen on ${host}:${port} (${String(code)}). Set HOST or PORT.`)
      : error;
  }
  return app;
}

/** Asks keep-alive clients to reconnect, which takes them to another replica. Closing on them could fail a request. */
function closeConnectionsWhileDraining(fastify: FastifyInstance, shutdown: Shutdown): void {
  fastify.addHook('onSend', (_request, reply, _payload, done) => {
    if (shutdown.draining.aborted) void reply.header('connection', 'close');
    done();
  });
}
