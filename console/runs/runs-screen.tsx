import type { VNode } from 'preact';
import { withQuery } from '../api/client';
import { type Run, RUN_STATUSES } from '../api/types';
import { href, type Route } from '../route';
import { ChoiceFilter } from '../ui/filters';
import { Screen } from '../ui/layout';
import { byId, type Column, List } from '../ui/table';
import { Badge, None, Time } from '../ui/values';
import { Progress } from './progress';
import { RUN_NAMES, Target } from './target';

const COLUMNS: Column<Run>[] = [
  {
    name: 'Run',
    cell: ({ id, targetType, purpose, createdAt }) => (
      <>
        <a href={href(`runs/${id}`)}>{RUN_NAMES[targetType]}</a>
        <small>
          <Time at={createdAt} />
          {purpose === 'SCHEDULED' && ' · scheduled'}
          {purpose === 'CATCH_UP' && ' · catch-up'}
        </small>
      </>
    ),
  },
  { name: 'Target', cell: (run) => <Target run={run} /> },
  { name: 'Status', cell: ({ status }) => <Badge status={status} /> },
  { name: 'Progress', cell: (run) => <Progress run={run} /> },
  { name: 'Last error', kind: 'prose', cell: ({ lastError }) => lastError ?? <None /> },
];

const STARTED_BY = { REQUESTED: 'A request', CATCH_UP: 'A catch-up', SCHEDULED: 'The schedule' };

export function RunsScreen({ query }: Pick<Route, 'query'>): VNode {
  const { status, purpose } = query;
  return (
    <Screen title="Runs">
      <div class="card">
        <div class="filters">
          <ChoiceFilter title="Status" name="status" query={query} values={RUN_STATUSES} />
          <ChoiceFilter
            title="Started by"
            name="purpose"
            query={query}
            values={Object.keys(STARTED_BY)}
            show={(value) => STARTED_BY[value as Run['purpose']]}
          />
        </div>
        <List
          path={withQuery('sync-runs', { status, purpose })}
          columns={COLUMNS}
          keyOf={byId}
          empty={
            status || purpose
              ? 'No run passes these filters.'
              : 'No runs yet. Sync an account or an address from its page, or rescan a chain from the overview.'
          }
        />
      </div>
    </Screen>
  );
}
