import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { AccountsService } from './accounts.service';
import { AddressBook } from './address-book';
import { AddressesService } from './addresses.service';
import { AccountsController } from './api/accounts.controller';
import { AddressesController } from './api/addresses.controller';
import { AddressFilters } from './filter/address-filters';
import { AccountEntity } from './store/account.entity';
import { AccountsRepository } from './store/accounts.repository';
import { AddressEntity } from './store/address.entity';
import { AddressesRepository } from './store/addresses.repository';

@Module({
  imports: [TypeOrmModule.forFeature([AccountEntity, AddressEntity]), AuditModule, ChainsModule],
  controllers: [AccountsController, AddressesController],
  providers: [
    AccountsRepository,
    AddressesRepository,
    AccountsService,
    AddressesService,
    AddressBook,
    AddressFilters,
  ],
  exports: [AccountsService, AddressesService, AddressBook, AddressFilters],
})
export class AccountsModule {}
