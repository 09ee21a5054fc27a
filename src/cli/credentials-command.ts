import { Injectable, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandRunner } from 'nest-commander';
import { CredentialsModule } from '../modules/auth';
import { ConfigModule, StartupError } from '../platform/config';
import { DatabaseModule, Migrator, withDatabase } from '../platform/database';
import type { Page, PageQuery } from '../platform/http';
import { ChainFamilies } from '../providers';
import { loadSettings } from '../settings';
import { recordOfMigrations } from './command-line';

/** A command that works straight on the database, and so helps when nobody can sign in. */
@Injectable()
export abstract class CredentialsCommand extends CommandRunner {
  constructor(private readonly families: ChainFamilies) {
    super();
  }

  protected withService<Service>(
    type: Type<Service>,
    work: (service: Service) => Promise<void>,
  ): Promise<void> {
    const { config } = loadSettings(process.env, this.families);
    return withDatabase(config, async (database) => {
      await migrateIfEmpty(new Migrator(database, recordOfMigrations));
      const root = {
        module: CredentialsModule,
        imports: [ConfigModule.forRoot(config), DatabaseModule.forRoot(database)],
      };
      const context = await NestFactory.createApplicationContext(root, {
        logger: false,
        abortOnError: false,
      });
      try {
        await work(context.get(type));
      } finally {
        await context.close();
      }
    });
  }

  protected async printAll<Item>(
    readPage: (query: PageQuery) => Promise<Page<Item>>,
    toLine: (item: Item) => string,
  ): Promise<void> {
    let cursor: string | undefined;
    do {
      const page = await readPage({ cursor, limit: 1000 });
      for (const item of page.items) console.log(toLine(item));
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }
}

/** Upgrading a database stops every replica of the older release, which nobody expects of listing its users. */
async function migrateIfEmpty(migrator: Migrator): Promise<void> {
  const migrations = await migrator.status();
  if (migrations.some(({ applied }) => applied) && migrations.some(({ applied }) => !applied))
    throw new StartupError(
      'The database is of an older release. Use that release, or stop its replicas and run: asset-sync migrate up',
    );
  // This also refuses the database of a newer release.
  await migrator.up();
}
