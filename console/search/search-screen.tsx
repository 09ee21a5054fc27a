import type { VNode } from 'preact';
import { ACCOUNT_COLUMNS, OWNED_ADDRESS_COLUMNS } from '../accounts/columns';
import { ONCE, useLoad } from '../api/live';
import type { Page } from '../api/types';
import { isFollowed, useChains } from '../chains/chains';
import { Explanations } from '../explanations/explanations';
import { href, isUuid, type Route } from '../route';
import { TRANSFER_COLUMNS } from '../transfers/columns';
import { Card, Screen } from '../ui/layout';
import { Empty, Loaded, Notice } from '../ui/states';
import { byId, type Column, Table } from '../ui/table';
import { WATCH_COLUMNS } from '../watches/columns';
import { Replacement } from '../watches/replacement';
import { findMatches, hasOtherCase, type Matches, MAX_MATCHES } from './matches';
import { subjectOf, termsOf } from './search-terms';

export function SearchScreen({ query }: Pick<Route, 'query'>): VNode {
  const text = query.q?.trim() ?? '';
  return (
    <Screen kind={text && 'Search'} title={text || 'Search'}>
      {text ? (
        <Results text={text} query={query} />
      ) : (
        <Empty>Type a hash, an address or a customer’s reference into the search box.</Empty>
      )}
    </Screen>
  );
}

function Results({ text, query }: { text: string } & Pick<Route, 'query'>): VNode {
  const subject = subjectOf(text);
  return (
    <Loaded live={useLoad(text, (api) => findMatches(api, termsOf(text)))}>
      {(matches) => {
        const isOtherThanHash = isUuid(subject) || matches?.accounts.items[0] || matches?.addresses.items[0];
        const nothing = matches ? null : <NothingMatches />;
        return (
          <>
            {(matches?.term ?? subject) !== text && (
              <p class="muted">
                Looked for <code>{matches?.term ?? subject}</code>
              </p>
            )}
            {matches && <Stored {...matches} />}
            {isOtherThanHash ? (
              nothing
            ) : (
              <Explanations hash={subject} query={query} isStored={matches !== null} otherwise={nothing} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Stored(matches: Matches): VNode {
  return (
    <>
      {hasOtherCase(matches) && (
        <Notice tone="warn">
          This address is registered in another letter case. On some chains that makes it another address.
        </Notice>
      )}
      <MatchesIn title="Accounts" page={matches.accounts} columns={ACCOUNT_COLUMNS} />
      <MatchesIn title="Addresses" page={matches.addresses} columns={OWNED_ADDRESS_COLUMNS} />
      {matches.replaced.items.map((watch) => (
        <Replacement key={watch.id} watch={watch} />
      ))}
      <MatchesIn title="Transfers" page={matches.transfers} columns={TRANSFER_COLUMNS} />
      <MatchesIn title="Watched transactions" page={matches.watches} columns={WATCH_COLUMNS} />
    </>
  );
}

interface MatchesProps<Item> {
  title: string;
  page: Page<Item>;
  columns: Column<Item>[];
}

function MatchesIn<Item extends { id: string }>({ title, page, columns }: MatchesProps<Item>): VNode | null {
  if (page.items.length === 0) return null;
  return (
    <Card
      title={title}
      actions={page.nextCursor && <span class="muted">Only the first {MAX_MATCHES} are shown</span>}
    >
      <Table items={page.items} columns={columns} keyOf={byId} />
    </Card>
  );
}

function NothingMatches(): VNode {
  const chains = useChains(ONCE).data ?? [];
  const reported = chains.filter((chain) => !isFollowed(chain)).map(byId);
  return (
    <div class="card">
      <Empty>
        <strong>Nothing matches</strong>
        <span>
          No account has this reference, and no such address is registered. Check that it was copied whole.
          You can register an address under <a href={href('accounts')}>Accounts</a>.
        </span>
        {chains.some(({ hasMemos }) => hasMemos) && (
          <span>
            A payment with a memo that is not registered goes to the address without a memo. Search for its
            hash.
          </span>
        )}
        {reported.length > 0 && (
          <span>
            If it is a hash on {reported.join(' or ')}, its source has not reported it. Check that its address
            is registered and active, and then ask that source.
          </span>
        )}
      </Empty>
    </div>
  );
}
