import { type DynamicModule, Module } from '@nestjs/common';
import { AccountsModule } from './modules/accounts';
import { AuthModule } from './modules/auth';
import { type Config, ConfigModule } from './platform/config';
import { type DatabaseLocation, DatabaseModule } from './platform/database';
import { FollowerModule } from './modules/follower';
import { HealthModule } from './modules/health';
import { HttpModule } from './platform/http';
import { LeasingModule } from './platform/jobs';
import { MetricsModule } from './platform/metrics';
import { SchedulerModule } from './modules/scheduler';
import { SyncRunsModule } from './modules/sync-runs';
import { WatchedTransactionsModule } from './modules/watched-transactions';
import { WebhooksModule } from './modules/webhooks';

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
