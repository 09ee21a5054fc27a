import type { VNode } from 'preact';
import { withQuery } from '../api/client';
import { type Run, RUN_STATUSES } from '../api/types';
import { href, type Route } from '../route';
import { ChoiceFilter } from '../ui/filters';
import { Screen } from '../ui/layout';
import { List } from '../ui/list';
import { byId, type Column } from '../ui/table';
import { Reason, Time } from '../ui/values';
import { Progress } from './progress';
import { RunStatus } from './run-status';
import { blocksOf, RUN_NAMES, Target } from './target';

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
  {
    name: 'Target',
    cell: (run) => (
      <>
        <Target run={run} />
        <small>{blocksOf(run)}</small>
      </>
    ),
  },
  { name: 'Status', cell: (run) => <RunStatus run={run} /> },
  { name: 'Progress', cell: (run) => <Progress run={run} /> },
  { name: 'Last error', kind: 'prose', cell: ({ lastError }) => <Reason text={lastError} /> },
];

const STARTED_BY = { REQUESTED: 'A request', CATCH_UP: 'A catch-up', SCHEDULED: 'The schedule' };

export function RunsScreen({ query }: Pick<Route, 'query'>): VNode {
  const { status, purpose } = query;
  // Every address at a bridge has a run every few minutes, which would bury all others.
  const hidesAutomatic = !query.automatic && purpose !== 'SCHEDULED';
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
          {purpose !== 'SCHEDULED' && (
            <ChoiceFilter
              title="Automatic runs"
              name="automatic"
              query={query}
              values={['SHOWN']}
              otherwise="Hidden"
            />
          )}
        </div>
        <List
          path={withQuery('sync-runs', { status, purpose, automatic: hidesAutomatic ? false : undefined })}
          columns={COLUMNS}
          keyOf={byId}
          empty={`${(status ?? purpose) ? 'No run passes these filters.' : 'No runs yet. Sync an account or an address, or rescan a chain, from its page.'}${hidesAutomatic ? ' Automatic runs are hidden.' : ''}`}
        />
      </div>
    </Screen>
  );
}
