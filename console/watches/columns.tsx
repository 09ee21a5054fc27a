import type { ComponentChildren } from 'preact';
import type { Watch } from '../api/types';
import { counted, integer } from '../format';
import { href } from '../route';
import type { Column } from '../ui/table';
import { Badge, None, Short, Time } from '../ui/values';

function hashLink(hash: string): ComponentChildren {
  return (
    <a href={href('search', { q: hash })}>
      <Short text={hash} />
    </a>
  );
}

/** Neither a replaced nor an expired transaction is an unpaid one, and paying it again would pay twice. */
function note({ status, replacedBy, error, expiresAt, confirmations }: Watch): ComponentChildren {
  switch (status) {
    case 'PENDING':
      return (
        <>
          Expires <Time at={expiresAt} />
        </>
      );
    case 'REPLACED':
      return <>Replaced{replacedBy && <> by {hashLink(replacedBy)}</>}. A fee bump may have paid the same.</>;
    case 'EXPIRED':
      return 'Its outcome is unknown. It may still be mined.';
    default:
      return error ?? counted(confirmations, 'confirmation');
  }
}

export const WATCH_COLUMNS: Column<Watch>[] = [
  { name: 'Transaction', cell: ({ txHash }) => hashLink(txHash) },
  { name: 'Status', cell: ({ status }) => <Badge status={status} /> },
  { name: 'Chain', cell: ({ chainId }) => chainId },
  {
    name: 'Block',
    kind: 'number',
    cell: ({ blockHeight }) => (blockHeight === null ? <None /> : integer(blockHeight)),
  },
  { name: 'Note', kind: 'prose', cell: note },
  { name: 'Changed', cell: ({ updatedAt }) => <Time at={updatedAt} /> },
];
