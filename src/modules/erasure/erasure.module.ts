import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { BalancesModule } from '../balances';
import { EventsModule } from '../events';
import { WatchedTransactionsModule } from '../watched-transactions';
import { WebhooksModule } from '../webhooks';
import { WithdrawalsModule } from '../withdrawals';
import { ErasureController } from './erasure.controller';
import { ErasureJob } from './erasure.job';
import { ErasureService } from './erasure.service';
import { TextEraser } from './text-eraser';

/** Erasing reaches as far as the answers of webhook receivers, so this module comes after all that keep a text. */
@Module({
  imports: [
    AccountsModule,
    AuditModule,
    BalancesModule,
    EventsModule,
    WatchedTransactionsModule,
    WebhooksModule,
    WithdrawalsModule,
  ],
  controllers: [ErasureController],
  providers: [ErasureService, ErasureJob, TextEraser],
})
export class ErasureModule {}
