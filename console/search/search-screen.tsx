import type { VNode } from 'preact';
import { ACCOUNT_COLUMNS, OWNED_ADDRESS_COLUMNS } from '../accounts/columns';
import { type Api, hasStatus } from '../api/client';
import { useLoad } from '../api/live';
import type { Account, Address, Page, Transfer, Watch } from '../api/types';
import { isUuid, type Route } from '../route';
import { TRANSFER_COLUMNS } from '../transfers/columns';
import { Card, Screen } from '../ui/layout';
import { Empty, Loaded } from '../ui/states';
import { byId, type Column, Table } from '../ui/table';
import { WATCH_COLUMNS } from '../watches/columns';

const LIMIT = 100;

/** The items of one list that have this text in a field, or as their id. */
async function lookUp<Item>(api: Api, list: string, field: string, text: string): Promise<Page<Item>> {
  const page = await api.get<Page<Item>>(list, { [field]: text, limit: LIMIT });
  if (page.items.length > 0 || !isUuid(text)) return page;
  try {
    return { items: [await api.get<Item>(`${list}/${text}`)], nextCursor: null };
  } catch (error) {
    if (hasStatus(error, 404)) return page;
    throw error;
  }
}

export function SearchScreen({ query }: Pick<Route, 'query'>): VNode {
  const text = query.q?.trim() ?? '';
  return (
    <Screen kind={text && 'Search'} title={text || 'Search'}>
      {text ? (
        <Results text={text} />
      ) : (
        <Empty>Type a hash, an address or an externalRef into the search box.</Empty>
      )}
    </Screen>
  );
}

function Results({ text }: { text: string }): VNode {
  // A bridge's hashes and addresses can look like anything, so the text's shape rules nothing out.
  const live = useLoad(text, (api) =>
    Promise.all([
      lookUp<Account>(api, 'accounts', 'externalRef', text),
      lookUp<Address>(api, 'addresses', 'address', text),
      lookUp<Transfer>(api, 'transfers', 'txHash', text),
      lookUp<Watch>(api, 'watched-transactions', 'txHash', text),
    ]),
  );
  return (
    <Loaded live={live}>
      {([accounts, addresses, transfers, watches]) => (
        <>
          <Matches title="Accounts" page={accounts} columns={ACCOUNT_COLUMNS} />
          <Matches title="Addresses" page={addresses} columns={OWNED_ADDRESS_COLUMNS} />
          <Matches title="Transfers" page={transfers} columns={TRANSFER_COLUMNS} />
          <Matches title="Watched transactions" page={watches} columns={WATCH_COLUMNS} />
          {[accounts, addresses, transfers, watches].every(({ items }) => items.length === 0) && (
            <div class="card">
              <Empty>
                <strong>Nothing matches</strong>
                Search takes a whole hash, address, externalRef or id. A deposit is found only if its address
                is registered, its asset is watched and its block has been read.
              </Empty>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

interface MatchesProps<Item> {
  title: string;
  page: Page<Item>;
  columns: Column<Item>[];
}

function Matches<Item extends { id: string }>({ title, page, columns }: MatchesProps<Item>): VNode | null {
  if (page.items.length === 0) return null;
  return (
    <Card
      title={title}
      actions={page.nextCursor && <span class="muted">Only the first {LIMIT} are shown</span>}
    >
      <Table items={page.items} columns={columns} keyOf={byId} />
    </Card>
  );
}
