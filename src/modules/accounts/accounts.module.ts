import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ChainsModule } from '../chains';
import { SyncRunsModule } from '../sync-runs';
import { TransfersModule } from '../ledger';
import { Account } from './account.entity';
import { AccountsController } from './accounts.controller';
import { AccountsRepository } from './accounts.repository';
import { AccountsService } from './accounts.service';
import { AddressesController } from './addresses.controller';
import { AddressesRepository } from './addresses.repository';
import { AddressesService } from './addresses.service';
import { BulkRegistration } from './bulk-registration';
import { Registrar } from './registrar';

@Module({
  imports: [TypeOrmModule.forFeature([Account]), ChainsModule, TransfersModule, SyncRunsModule],
  controllers: [AccountsController, AddressesController],
  providers: [
    AccountsRepository,
    AddressesRepository,
    AccountsService,
    AddressesService,
    Registrar,
    BulkRegistration,
  ],
  exports: [AddressesRepository],
})
export class AccountsModule {}
