import type { VNode } from 'preact';
import { AccountLink } from '../accounts/links';
import type { Transfer } from '../api/types';
import { counted, decimal, integer } from '../format';
import { href } from '../route';
import type { Column } from '../ui/table';
import { Amount, Badge, Short, Time } from '../ui/values';

const SIGNS = { INBOUND: '+', OUTBOUND: '−', SELF: '' };

export function signedAmount({ direction, amount, asset }: Transfer): string {
  return `${SIGNS[direction]}${decimal(amount)} ${asset}`;
}

export function SignedAmount({ of: { direction, amount, asset } }: { of: Transfer }): VNode {
  return <Amount of={amount} asset={asset} sign={SIGNS[direction]} />;
}

/** With the number that it waits for, where that is a count. */
export function confirmationsOf({ status, confirmations, requiredConfirmations: needed }: Transfer): string {
  return status === 'SEEN' && needed !== null
    ? `${integer(confirmations)} of ${counted(needed, 'confirmation')}`
    : counted(confirmations, 'confirmation');
}

export const TRANSFER_COLUMNS: Column<Transfer>[] = [
  {
    name: 'Transaction',
    cell: ({ id, txHash }) => (
      <a href={href(`transfers/${id}`)}>
        <Short text={txHash} />
      </a>
    ),
  },
  {
    name: 'Amount',
    kind: 'number',
    cell: (transfer) => (
      <span class={transfer.status === 'REVERTED' ? 'void' : 'amount'}>
        <SignedAmount of={transfer} />
      </span>
    ),
  },
  {
    name: 'Status',
    cell: (transfer) => (
      <span class="row">
        <Badge status={transfer.status} />
        {transfer.status === 'SEEN' && <small>{confirmationsOf(transfer)}</small>}
        {transfer.hold !== null && <Badge status={transfer.hold} />}
        {transfer.belowMinimum && <Badge status="BELOW_MINIMUM" />}
        {transfer.historical && <Badge status="HISTORICAL" />}
      </span>
    ),
  },
  {
    name: 'Account',
    cell: ({ accountId, externalRef }) => <AccountLink id={accountId} externalRef={externalRef} />,
  },
  { name: 'Chain', cell: ({ chainId }) => chainId },
  { name: 'Time', cell: ({ blockTime }) => <Time at={blockTime} /> },
];
