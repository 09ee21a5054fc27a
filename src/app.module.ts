import { type DynamicModule, Module } from '@nestjs/common';
import { AccountsModule } from './modules/accounts';
import { AssetsModule } from './modules/assets';
import { AuthModule } from './modules/auth';
import { BalancesModule } from './modules/balances';
import { ConsoleModule } from './modules/console';
import { DepositsModule } from './modules/deposits';
import { ErasureModule } from './modules/erasure';
import { ExplanationsModule } from './modules/explanations';
import { FeedModule } from './modules/feed';
import { FollowerModule } from './modules/follower';
import { HealthModule } from './modules/health';
import { ReconciliationsModule } from './modules/reconciliations';
import { RegistrationModule } from './modules/registration';
import { SchedulerModule } from './modules/scheduler';
import { StartupModule } from './modules/startup';
import { SyncRunsModule } from './modules/sync-runs';
import { WatchedTransactionsModule } from './modules/watched-transactions';
import { WebhooksModule } from './modules/webhooks';
import { WithdrawalsModule } from './modules/withdrawals';
import { ConfigModule } from './platform/config';
import { type DatabaseLocation, DatabaseModule } from './platform/database';
import { HttpModule } from './platform/http';
import { JobsModule } from './platform/jobs';
import { MetricsModule } from './platform/metrics';
import { type FamilyModule, ProvidersModule } from './providers';
import type { Settings } from './settings';

@Module({})
export class AppModule {
  static forRoot(
    { config, chains }: Settings,
    database: DatabaseLocation,
    families: FamilyModule[],
  ): DynamicModule {
    return {
      module: AppModule,
      imports: [
        ConfigModule.forRoot(config),
        DatabaseModule.forRoot(database),
        HttpModule,
        JobsModule,
        MetricsModule,
        ProvidersModule.forRoot(chains, families),
        AuthModule,
        AccountsModule,
        RegistrationModule,
        AssetsModule,
        FeedModule,
        FollowerModule,
        SyncRunsModule,
        BalancesModule,
        ReconciliationsModule,
        ExplanationsModule,
        WatchedTransactionsModule,
        WithdrawalsModule,
        DepositsModule,
        WebhooksModule,
        ErasureModule,
        HealthModule,
        ConsoleModule,
        StartupModule,
        SchedulerModule,
      ],
    };
  }
}
