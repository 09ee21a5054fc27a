import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { AccountEraser } from './account-eraser';
import { AccountRoles } from './account-roles';
import { AccountsService } from './accounts.service';
import { AddressBook } from './address-book';
import { AddressesService } from './addresses.service';
import { AccountsController } from './api/accounts.controller';
import { AddressesController } from './api/addresses.controller';
import { AddressFilters } from './filter/address-filters';
import { AccountEntity } from './store/account.entity';
import { AccountsRepository } from './store/accounts.repository';
import { AddressListsRepository } from './store/address-lists.repository';
import { AddressStartsRepository } from './store/address-starts.repository';
import { AddressEntity } from './store/address.entity';
import { AddressesRepository } from './store/addresses.repository';
import { AssetCatchUpEntity } from './store/asset-catch-up.entity';
import { ErasuresRepository } from './store/erasures.repository';
import { LowestFromBlockEntity } from './store/lowest-from-block.entity';

@Module({
  imports: [
    TypeOrmModule.forFeature([AccountEntity, AddressEntity, LowestFromBlockEntity, AssetCatchUpEntity]),
    AuditModule,
    ChainsModule,
  ],
  controllers: [AccountsController, AddressesController],
  providers: [
    AccountsRepository,
    AddressesRepository,
    AddressListsRepository,
    AddressStartsRepository,
    ErasuresRepository,
    AccountEraser,
    AccountRoles,
    AccountsService,
    AddressesService,
    AddressBook,
    AddressFilters,
  ],
  exports: [AccountEraser, AccountRoles, AccountsService, AddressesService, AddressBook, AddressFilters],
})
export class AccountsModule {}
