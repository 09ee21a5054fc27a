export {
  accountErased,
  accountIdTaken,
  type AccountState,
  type ReferencedAccount,
  refusalByRole,
  requireAllowed,
} from './account';
export { AccountEraser } from './account-eraser';
export { AccountRoles, type RoleOf } from './account-roles';
export { AccountsModule } from './accounts.module';
export { AccountsService } from './accounts.service';
export { AddressBook } from './address-book';
export {
  accountAt,
  type Address,
  ADDRESS_STATUSES,
  type AddressKey,
  type AddressSettings,
  type AddressStatus,
  assetStartAt,
  awaitsLastPoll,
  type BareOwner,
  type NewAddress,
  type Owner,
  takesAsset,
  takesAssetAt,
  type AddressTerms,
} from './address';
export { AddressesService } from './addresses.service';
export { AccountDto, EXTERNAL_REF } from './api/accounts.dto';
export { AddressDto } from './api/addresses.dto';
export { AddressFilters } from './filter/address-filters';
export { AddressFilter } from './filter/address-filter';
export { ACCOUNTS_VIEW, ADDRESSES_VIEW } from './store/views';
