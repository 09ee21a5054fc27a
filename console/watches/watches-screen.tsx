import type { VNode } from 'preact';
import { withQuery } from '../api/client';
import { SLOW_MS, useLive } from '../api/live';
import { WATCH_STATUSES, type WatchCapacity } from '../api/types';
import { integer } from '../format';
import type { Route } from '../route';
import { ChoiceFilter } from '../ui/filters';
import { Screen } from '../ui/layout';
import { List } from '../ui/list';
import { byId } from '../ui/table';
import { WATCH_COLUMNS } from './columns';

export function WatchesScreen({ query }: Pick<Route, 'query'>): VNode {
  const capacity = useLive<WatchCapacity>('watch-capacity', SLOW_MS).data;
  const { status, disputed } = query;
  const usage = capacity && (
    <span class="muted">
      {integer(capacity.unfinished)} unfinished, of at most {integer(capacity.maxSize)}
    </span>
  );
  return (
    <Screen title="Watched transactions" actions={usage}>
      <div class="card">
        <div class="filters">
          <ChoiceFilter title="Status" name="status" query={query} values={WATCH_STATUSES} />
          <ChoiceFilter
            title="Disputed"
            name="disputed"
            query={query}
            values={['true', 'false']}
            show={(value) => (value === 'true' ? 'Yes' : 'No')}
          />
        </div>
        <List
          path={withQuery('watched-transactions', { status, disputed })}
          columns={WATCH_COLUMNS}
          keyOf={byId}
          empty={(status ?? disputed) ? 'No watch passes these filters.' : 'No transaction is being watched.'}
        />
      </div>
    </Screen>
  );
}
