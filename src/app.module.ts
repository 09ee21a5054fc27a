import { type DynamicModule, Module } from '@nestjs/common';
import { AccountsModule } from './accounts';
import { AuthModule } from './auth';
import { type Config, ConfigModule } from './config';
import { type DatabaseLocation, DatabaseModule } from './database';
import { FollowerModule } from './follower';
import { HealthModule } from './health';
import { HttpModule } from './http';
import { LeasingModule } from './leasing';
import { MetricsModule } from './metrics';
import { SchedulerModule } from './scheduler';
import { SyncRunsModule } from './sync-runs';
import { WatchedTransactionsModule } from './watched-transactions';
import { WebhooksModule } from './webhooks';

@Module({})
export class AppModule {
  static forRoot(config: Config, database: DatabaseLocation): DynamicModule {
    return {
      module: AppModule,
      imports: [
        ConfigModule.forRoot(config),
        DatabaseModule.forRoot(database),
        HttpModule,
        LeasingModule,
        MetricsModule,
        AuthModule,
        AccountsModule,
        FollowerModule,
        SyncRunsModule,
        WatchedTransactionsModule,
        WebhooksModule,
        HealthModule,
        SchedulerModule,
      ],
    };
  }
}
