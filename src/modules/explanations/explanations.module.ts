import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { DepositsModule } from '../deposits';
import { LedgerModule } from '../ledger';
import { ExplanationsController } from './api/explanations.controller';
import { ExplanationsService } from './explanations.service';
import { Movements } from './movements';
import { Purposes } from './purposes';
import { RecoveryService } from './recovery.service';

@Module({
  imports: [AuditModule, ChainsModule, AccountsModule, LedgerModule, DepositsModule],
  controllers: [ExplanationsController],
  providers: [Movements, Purposes, ExplanationsService, RecoveryService],
})
export class ExplanationsModule {}
