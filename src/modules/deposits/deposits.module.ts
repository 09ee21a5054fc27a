import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { EventsModule } from '../events';
import { LedgerModule } from '../ledger';
import { WithdrawalsModule } from '../withdrawals';
import { DepositsController } from './api/deposits.controller';
import { Decider } from './decider';
import { DepositKeeper } from './deposit-keeper';
import { DepositStart } from './deposit-start';
import { DepositsService } from './deposits.service';
import { REVIEW_GAUGES } from './review/review-gauges.job';
import { Reviews } from './review/reviews';
import { CreditedWithdrawalEntity } from './store/credited-withdrawal.entity';
import { DecisionFactsRepository } from './store/decision-facts.repository';
import { DepositListsRepository } from './store/deposit-lists.repository';
import { DepositSenderEntity } from './store/deposit-sender.entity';
import { DepositStartEntity } from './store/deposit-start.entity';
import { DepositStartRepository } from './store/deposit-start.repository';
import { DepositEntity } from './store/deposit.entity';
import { DepositsRepository } from './store/deposits.repository';

@Module({
  imports: [
    TypeOrmModule.forFeature([
      DepositEntity,
      DepositSenderEntity,
      CreditedWithdrawalEntity,
      DepositStartEntity,
    ]),
    AuditModule,
    AccountsModule,
    EventsModule,
    LedgerModule,
    WithdrawalsModule,
  ],
  controllers: [DepositsController],
  providers: [
    DepositsRepository,
    DepositListsRepository,
    DecisionFactsRepository,
    DepositStartRepository,
    DepositStart,
    Decider,
    DepositKeeper,
    DepositsService,
    Reviews,
    ...REVIEW_GAUGES,
  ],
  exports: [Decider, DepositsService],
})
export class DepositsModule {}
