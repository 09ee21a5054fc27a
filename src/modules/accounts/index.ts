export { AccountsModule } from './accounts.module';
export { AddressesRepository } from './addresses.repository';
