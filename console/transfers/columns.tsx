import { AccountLink } from '../accounts/links';
import type { Transfer } from '../api/types';
import { counted, decimal } from '../format';
import { href } from '../route';
import type { Column } from '../ui/table';
import { Badge, Short, Time } from '../ui/values';

const SIGNS = { INBOUND: '+', OUTBOUND: '−', SELF: '' };

export function signedAmount({ direction, amount, asset }: Transfer): string {
  return `${SIGNS[direction]}${decimal(amount)} ${asset}`;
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
      <span class={transfer.status === 'REVERTED' ? 'void' : 'amount'}>{signedAmount(transfer)}</span>
    ),
  },
  {
    name: 'Status',
    cell: ({ status, confirmations, historical, hold, belowMinimum }) => (
      <span class="row">
        <Badge status={status} />
        {status === 'SEEN' && <small>{counted(confirmations, 'confirmation')}</small>}
        {hold !== null && <Badge status={hold} />}
        {belowMinimum && <Badge status="BELOW_MINIMUM" />}
        {historical && <Badge status="HISTORICAL" />}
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
