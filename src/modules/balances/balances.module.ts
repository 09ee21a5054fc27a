import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { BalancesController } from './api/balances.controller';
import { BookingsController } from './api/bookings.controller';
import { BalancesService } from './balances.service';
import { BookingsService } from './bookings.service';
import { Books } from './books';
import { FoldingJob } from './folding.job';
import { ScopeFinder } from './scope-finder';
import { AdjustmentEntity } from './store/adjustment.entity';
import { AdjustmentsRepository } from './store/adjustments.repository';
import { BalanceChangeEntity } from './store/balance-change.entity';
import { BalanceChangesRepository } from './store/balance-changes.repository';
import { BalanceEntity } from './store/balance.entity';
import { BalancesRepository } from './store/balances.repository';
import { OpeningsRepository } from './store/openings.repository';

@Module({
  imports: [
    TypeOrmModule.forFeature([BalanceEntity, BalanceChangeEntity, AdjustmentEntity]),
    AuditModule,
    ChainsModule,
    AccountsModule,
  ],
  controllers: [BalancesController, BookingsController],
  providers: [
    BalancesRepository,
    BalanceChangesRepository,
    OpeningsRepository,
    AdjustmentsRepository,
    ScopeFinder,
    BalancesService,
    BookingsService,
    Books,
    FoldingJob,
  ],
  exports: [Books],
})
export class BalancesModule {}
