import type { Account, Address } from '../api/types';
import { integer } from '../format';
import { href } from '../route';
import type { Column } from '../ui/table';
import { Badge, None, Short, Time } from '../ui/values';
import { AccountLink, AccountLinkById } from './links';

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
        <a href={href(`addresses/${id}`)}>
          <Short text={address} />
        </a>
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
