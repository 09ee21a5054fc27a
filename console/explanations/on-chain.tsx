import type { ComponentChildren, VNode } from 'preact';
import { AccountLinkById } from '../accounts/links';
import { refreshAll } from '../api/live';
import { inPlainWords } from '../api/plain-words';
import type { Chain, Explanation, Movement } from '../api/types';
import { chainPath } from '../chains/chains';
import { counted, integer } from '../format';
import { href } from '../route';
import { Card } from '../ui/layout';
import { byPosition, type Column, Table } from '../ui/table';
import { Amount, Badge, Copyable, MainAmount, None } from '../ui/values';
import { NextStep } from './next-step';

function what({ amount, asset, rawAmount, contract }: Movement): ComponentChildren {
  if (amount !== null) return <MainAmount of={amount} asset={asset} />;
  return (
    <>
      <Amount of={rawAmount} /> base units of{' '}
      {contract === null ? 'the chain’s own coin' : <Copyable text={contract} />}
    </>
  );
}

export function OnChain({
  explanation,
  chain,
}: {
  explanation: Explanation;
  chain: Chain | undefined;
}): VNode {
  const { chainId, state, blockHeight, confirmations, note, movements } = explanation;
  const columns: Column<Movement>[] = [
    { name: 'Amount', kind: 'prose', cell: what },
    {
      name: 'To',
      kind: 'prose',
      cell: ({ to, memo, verdict }) => (
        <>
          <Copyable text={to} />
          {memo !== null && <small>Memo {memo}</small>}
          {verdict === 'REGISTERED_ON_OTHER_CHAIN' && to !== null && (
            <small>
              <a href={href('search', { q: to })}>See whose it is</a>
            </small>
          )}
        </>
      ),
    },
    {
      name: 'Account',
      cell: ({ accountId, addressId }) =>
        accountId === null ? (
          <None />
        ) : (
          <>
            <AccountLinkById id={accountId} />
            <small>
              <a href={href(`addresses/${addressId ?? ''}`)}>Open the address</a>
            </small>
          </>
        ),
    },
    {
      name: 'What became of it',
      kind: 'prose',
      cell: ({ verdict, advice }) => (
        <>
          <Badge status={verdict} />
          <p>{inPlainWords(advice)}</p>
        </>
      ),
    },
    {
      name: 'Next step',
      kind: 'actions',
      cell: (movement) => chain && <NextStep movement={movement} explanation={explanation} chain={chain} />,
    },
  ];
  const status = (
    <>
      {blockHeight !== null && (
        <span class="muted">
          Block {integer(blockHeight)}
          {confirmations !== null && `, ${counted(confirmations, 'confirmation')}`}
        </span>
      )}
      <Badge status={state} />
      <button type="button" class="link" onClick={refreshAll}>
        Ask again
      </button>
    </>
  );
  return (
    <Card title={`On ${chainId}`} actions={status}>
      {note && (
        <p class="intro">
          {inPlainWords(note)}{' '}
          {state === 'UNAVAILABLE' && <a href={href(chainPath(chainId))}>Open the chain</a>}
        </p>
      )}
      {movements.length > 0 && <Table items={movements} columns={columns} keyOf={byPosition} />}
      {movements.length === 0 && state === 'MINED' && (
        <p class="intro">
          No registered address is paid in it, and nobody else is paid a listed asset by a stranger.
        </p>
      )}
    </Card>
  );
}
