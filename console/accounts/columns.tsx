import type { Account, Address } from '../api/types';
import { integer } from '../format';
import type { Column } from '../ui/table';
import { Badge, None, Time } from '../ui/values';
import { AccountLink, AccountLinkById, AddressLink } from './links';

export const ACCOUNT_COLUMNS: Column<Account>[] = [
  { name: 'Account', cell: (account) => <AccountLink {...account} /> },
  { name: 'Created', cell: ({ createdAt }) => <Time at={createdAt} /> },
  { name: 'Id', kind: 'prose', cell: ({ id }) => <code>{id}</code> },
];

export const ADDRESS_COLUMNS: Column<Address>[] = [
  {
    name: 'Address',
    cell: ({ id, address, memo }) => (
      <>
        <AddressLink addressId={id} address={address} />
        {memo !== null && <small>Memo {memo}</small>}
      </>
    ),
  },
  { name: 'Status', cell: ({ status }) => <Badge status={status} /> },
  { name: 'Chain', cell: ({ chainId }) => chainId },
  { name: 'Assets', cell: ({ assets }) => assets?.join(', ') ?? 'All' },
  { name: 'Label', cell: ({ label }) => label ?? <None /> },
  { name: 'From block', kind: 'number', cell: ({ fromBlock }) => integer(fromBlock) },
];

export const OWNED_ADDRESS_COLUMNS = ADDRESS_COLUMNS.toSpliced(1, 0, {
  name: 'Account',
  cell: ({ accountId }) => <AccountLinkById id={accountId} />,
});
