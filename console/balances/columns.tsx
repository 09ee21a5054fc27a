import type { ComponentChildren } from 'preact';
import { AccountLink, AddressLink } from '../accounts/links';
import type { Balance, BalanceTotal } from '../api/types';
import { ChainLink } from '../chains/chain-link';
import { integer } from '../format';
import type { Column } from '../ui/table';
import { Amount, Height, MainAmount, None } from '../ui/values';

function pending({ pendingAmount }: Balance | BalanceTotal): ComponentChildren {
  return pendingAmount === '0' ? <None /> : <Amount of={pendingAmount} />;
}

const SHARED: Column<Balance | BalanceTotal>[] = [
  { name: 'Chain', cell: ({ chainId }) => <ChainLink id={chainId} /> },
  {
    name: 'Balance',
    kind: 'number',
    cell: ({ amount, asset }) => <MainAmount of={amount} asset={asset} />,
  },
  { name: 'Not yet confirmed', kind: 'number', cell: pending },
  { name: 'At block', kind: 'number', cell: ({ blockHeight }) => <Height of={blockHeight} /> },
];

export const BALANCE_COLUMNS: Column<Balance>[] = [
  { name: 'Address', cell: (balance) => <AddressLink {...balance} /> },
  {
    name: 'Account',
    cell: ({ accountId, externalRef }) => <AccountLink id={accountId} externalRef={externalRef} />,
  },
  ...SHARED,
];

export const TOTAL_COLUMNS: Column<BalanceTotal>[] = [
  ...SHARED,
  {
    name: 'Addresses',
    kind: 'number',
    cell: ({ addresses, unknownAddresses }) => (
      <>
        {integer(addresses)}
        {unknownAddresses > 0 && <small>and {integer(unknownAddresses)} not known so far back</small>}
      </>
    ),
  },
];

export function byHolding({ addressId, asset }: { addressId: string; asset: string }): string {
  return `${addressId} ${asset}`;
}
