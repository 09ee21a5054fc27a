export { AccountsModule } from './accounts.module';
export { AccountsService } from './accounts.service';
export { AddressBook } from './address-book';
export {
  type Address,
  ADDRESS_STATUSES,
  type AddressKey,
  type AddressStatus,
  type BareOwner,
  type NewAddress,
  type Owner,
} from './address';
export { AddressesService } from './addresses.service';
export { EXTERNAL_REF } from './api/accounts.dto';
export { AddressDto } from './api/addresses.dto';
export { AddressFilters } from './filter/address-filters';
export { Sieve } from './filter/sieve';
export { ACCOUNTS_VIEW, ADDRESSES_VIEW } from './store/views';
