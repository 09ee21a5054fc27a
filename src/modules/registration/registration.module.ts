import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { LedgerModule } from '../ledger';
import { SyncRunsModule } from '../sync-runs';
import { AddressVetting } from './address-vetting';
import { RegistrationController } from './api/registration.controller';
import { BulkRegistration } from './bulk-registration';
import { AddressCorrections } from './corrections/address-corrections';
import { CurrentHead } from './corrections/current-head';
import { Registrar } from './registrar';
import { RegistrationService } from './registration.service';

/** Adding or changing an address involves its chain, its transfers and a catch-up, so this module comes after all three. */
@Module({
  imports: [AuditModule, ChainsModule, AccountsModule, LedgerModule, SyncRunsModule],
  controllers: [RegistrationController],
  providers: [
    AddressVetting,
    Registrar,
    RegistrationService,
    BulkRegistration,
    CurrentHead,
    AddressCorrections,
  ],
})
export class RegistrationModule {}
