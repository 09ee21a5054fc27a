import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { LedgerModule } from '../ledger';
import { ExplanationsController } from './api/explanations.controller';
import { ExplanationsService } from './explanations.service';
import { Movements } from './movements';
import { RecoveryService } from './recovery.service';

@Module({
  imports: [AuditModule, ChainsModule, AccountsModule, LedgerModule],
  controllers: [ExplanationsController],
  providers: [Movements, ExplanationsService, RecoveryService],
})
export class ExplanationsModule {}
