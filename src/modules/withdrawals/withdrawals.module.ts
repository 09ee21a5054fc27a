import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { EventsModule } from '../events';
import { LedgerModule } from '../ledger';
import { WatchedTransactionsModule } from '../watched-transactions';
import { Admissions } from './admission/admissions';
import { AttemptsController } from './api/attempts.controller';
import { WithdrawalsController } from './api/withdrawals.controller';
import { KnownWithdrawals } from './known-withdrawals';
import { Resolutions } from './resolutions';
import { ChangesRepository } from './store/changes.repository';
import { LinkEntity } from './store/link.entity';
import { SearchesRepository } from './store/searches.repository';
import { WithdrawalEntity } from './store/withdrawal.entity';
import { WithdrawalsRepository } from './store/withdrawals.repository';
import { UnclaimedSearch } from './unclaimed/unclaimed-search';
import { WalletPayments } from './unclaimed/wallet-payments';
import { Verdicts } from './verdicts';
import { WITHDRAWAL_GAUGES } from './withdrawal-gauges.job';
import { WithdrawalJudge } from './withdrawal-judge';
import { JudgingJob, SearchingJob } from './withdrawals.jobs';
import { WithdrawalsService } from './withdrawals.service';

@Module({
  imports: [
    TypeOrmModule.forFeature([WithdrawalEntity, LinkEntity]),
    AuditModule,
    ChainsModule,
    EventsModule,
    LedgerModule,
    WatchedTransactionsModule,
  ],
  controllers: [AttemptsController, WithdrawalsController],
  providers: [
    WithdrawalsRepository,
    ChangesRepository,
    SearchesRepository,
    Verdicts,
    KnownWithdrawals,
    WithdrawalJudge,
    WalletPayments,
    UnclaimedSearch,
    Admissions,
    Resolutions,
    WithdrawalsService,
    SearchingJob,
    JudgingJob,
    ...WITHDRAWAL_GAUGES,
  ],
  exports: [KnownWithdrawals, WithdrawalJudge, WithdrawalsService],
})
export class WithdrawalsModule {}
