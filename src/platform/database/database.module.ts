import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Config } from '../config';
import { dataSourceOptions } from './connecting/data-source-options';
import { Database } from './database';
import { DatabaseLocation } from './database-location';
import { Watchdog } from './connecting/watchdog';

@Module({})
export class DatabaseModule {
  static forRoot(location: DatabaseLocation): DynamicModule {
    return {
      module: DatabaseModule,
      global: true,
      imports: [
        TypeOrmModule.forRootAsync({
          inject: [Config],
          useFactory: (config: Config) => ({
            ...dataSourceOptions(location, config.database.poolSize),
            autoLoadEntities: true,
            retryAttempts: 0,
          }),
        }),
      ],
      providers: [{ provide: DatabaseLocation, useValue: location }, Watchdog, Database],
      exports: [Database],
    };
  }
}
