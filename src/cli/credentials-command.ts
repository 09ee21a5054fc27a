import { Injectable, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandRunner } from 'nest-commander';
import { CredentialsModule } from '../modules/auth';
import { ConfigModule } from '../platform/config';
import { DatabaseModule, Migrator, withDatabase } from '../platform/database';
import type { Page, PageQuery } from '../platform/http';
import { ChainFamilies } from '../providers';
import { loadSettings } from '../settings';
import { recordOfMigrations } from './command-line';

/** Works straight on the database, so that it helps when nobody can sign in. */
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
      await new Migrator(database, recordOfMigrations).up();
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
