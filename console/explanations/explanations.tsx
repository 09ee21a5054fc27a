import type { ComponentChildren, VNode } from 'preact';
import { unlessStatus, withQuery } from '../api/client';
import { ONCE, refreshAll, SLOW_MS, useLoad } from '../api/live';
import { inPlainWords } from '../api/plain-words';
import type { Chain, Explanation, Movement } from '../api/types';
import { chainPath, isFollowed, useChains } from '../chains/chains';
import { counted, integer } from '../format';
import { href, type Route } from '../route';
import { ChoiceFilter, TextFilter } from '../ui/filters';
import { Card } from '../ui/layout';
import { Loaded } from '../ui/states';
import { byId, byPosition, type Column, Table } from '../ui/table';
import { Amount, Badge, Copyable } from '../ui/values';
import { NextStep } from './next-step';

interface ExplanationsProps extends Pick<Route, 'query'> {
  hash: string;
  /** Whether the search has found something under this hash. */
  isStored: boolean;
  /** What to show if it is no hash. */
  otherwise: ComponentChildren;
}

/** What the chains say of a hash. Each look costs calls to providers, so it is not refreshed by the clock. */
export function Explanations({ hash, query, isStored, otherwise }: ExplanationsProps): VNode {
  const { chainId, block } = query;
  const where = chainId && block ? { chainId, blockHeight: block } : {};
  const path = withQuery(`transactions/${encodeURIComponent(hash)}`, where);
  const live = useLoad(
    path,
    async (api): Promise<Explanation[]> => {
      // A URL cannot hold every text as one part of its path, and such a text is no hash.
      if (!/^[\w:-]{1,100}$/.test(hash)) return [];
      const answer = api.get<{ items: Explanation[] }>(path);
      return (await (where.chainId ? answer : unlessStatus(400, answer)))?.items ?? [];
    },
    ONCE,
  );
  const chains = useChains(SLOW_MS).data ?? [];
  const knowing = live.data?.filter(({ state }) => state !== 'UNKNOWN');
  const isLost =
    live.data?.length !== 0 && !isStored && knowing?.every(({ state }) => state === 'UNAVAILABLE');

  return (
    <>
      <Loaded live={live}>
        {(items) =>
          items.length === 0
            ? otherwise
            : (isLost ? items : knowing)?.map((each) => (
                <OnChain
                  key={each.chainId}
                  explanation={each}
                  chain={chains.find(({ id }) => id === each.chainId)}
                />
              ))
        }
      </Loaded>
      {(isLost || block) && (
        <Card title="Look in one block">
          <p class="intro">
            Ask the customer on which chain they sent it. A Bitcoin node may find an old transaction only if
            it is told the block, which an explorer shows.
          </p>
          <div class="filters">
            <ChoiceFilter
              title="Chain"
              name="chainId"
              query={query}
              values={chains.filter(isFollowed).map(byId)}
              show={String}
              otherwise="Choose…"
            />
            <TextFilter title="Block number" name="block" query={query} />
          </div>
        </Card>
      )}
    </>
  );
}

function party(address: string | null, otherwise: string): ComponentChildren {
  return address === null ? otherwise : <Copyable text={address} />;
}

function what({ amount, asset, rawAmount, contract }: Movement): ComponentChildren {
  if (amount !== null)
    return (
      <span class="amount">
        <Amount of={amount} asset={asset} />
      </span>
    );
  return (
    <>
      <Amount of={rawAmount} /> base units of{' '}
      {contract === null ? 'the chain’s own coin' : <Copyable text={contract} />}
    </>
  );
}

function OnChain({ explanation, chain }: { explanation: Explanation; chain: Chain | undefined }): VNode {
  const { chainId, state, blockHeight, confirmations, note, movements } = explanation;
  const columns: Column<Movement>[] = [
    { name: 'Amount', kind: 'prose', cell: what },
    {
      name: 'To',
      kind: 'prose',
      cell: ({ to, memo, addressId }) => (
        <>
          {party(to, 'Not told')}
          {memo !== null && <small>Memo {memo}</small>}
          {addressId !== null && (
            <small>
              <a href={href(`addresses/${addressId}`)}>Open the registered address</a>
            </small>
          )}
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
