import type { ComponentChildren } from 'preact';
import type { Payment, Watch } from '../api/types';
import { counted, integer } from '../format';
import { href } from '../route';
import type { Column } from '../ui/table';
import { Amount, Badge, Height, None, Short, Time } from '../ui/values';

const SHOWN_PAYMENTS = 3;

function hashLink(hash: string): ComponentChildren {
  return (
    <a href={href('search', { q: hash })}>
      <Short text={hash} />
    </a>
  );
}

export function paidBadge({ paid, status }: Watch): ComponentChildren {
  if (paid !== null) return <Badge status={paid ? 'PAID' : 'NOT_PAID'} />;
  return status === 'PENDING' || status === 'INCLUDED' ? <None /> : 'Unknown';
}

export function describePayment({
  amount,
  asset,
  to,
  memo,
}: Payment | NonNullable<Watch['expect']>): ComponentChildren {
  return (
    <>
      <Amount of={amount} asset={asset} />{' '}
      {to === null ? (
        'burnt'
      ) : (
        <>
          to <Short text={to} />
        </>
      )}
      {memo !== null && `, memo ${memo}`}
    </>
  );
}

function money({ expect, payments, fee }: Watch): ComponentChildren {
  if (!expect && !fee && payments.length === 0) return <None />;
  const more = payments.length - SHOWN_PAYMENTS;
  return (
    <>
      {expect && <div class="muted">Expected {describePayment(expect)}</div>}
      {payments.slice(0, SHOWN_PAYMENTS).map((each, index) => (
        <div key={index}>{describePayment(each)}</div>
      ))}
      {more > 0 && <div>and {integer(more)} more</div>}
      {fee && (
        <div class="muted">
          Fee <Amount of={fee.amount} asset={fee.asset} />
        </div>
      )}
    </>
  );
}

/** Neither a replaced nor an expired transaction is an unpaid one, and paying it again would pay twice. */
function note({
  status,
  replacedBy,
  error,
  expiresAt,
  confirmations,
  paid,
  disputed,
}: Watch): ComponentChildren {
  if (disputed) return 'Endpoints disagree about it, so it cannot end.';
  switch (status) {
    case 'PENDING':
      return (
        <>
          Expires <Time at={expiresAt} />
        </>
      );
    case 'REPLACED':
      return (
        <>
          Replaced{replacedBy && <> by {hashLink(replacedBy)}</>}.
          {paid === null && ' A fee bump may have paid the same.'}
        </>
      );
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
  { name: 'Paid', cell: paidBadge },
  { name: 'Reference', kind: 'prose', cell: ({ reference }) => reference ?? <None /> },
  { name: 'Payments', kind: 'prose', cell: money },
  {
    name: 'Block',
    kind: 'number',
    cell: ({ blockHeight }) => <Height of={blockHeight} />,
  },
  { name: 'Note', kind: 'prose', cell: note },
  { name: 'Changed', cell: ({ updatedAt }) => <Time at={updatedAt} /> },
];
