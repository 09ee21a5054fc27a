import type { ComponentChildren, VNode } from 'preact';
import { withQuery } from '../api/client';
import { SLOW_MS } from '../api/live';
import type { AuditEntry } from '../api/types';
import { dayRangeOf } from '../days';
import { counted } from '../format';
import { href, type Route } from '../route';
import { ExportButton } from '../ui/export-button';
import { ClearFilters, DayRangeFilter, TextFilter, WrongFilter } from '../ui/filters';
import { Screen } from '../ui/layout';
import { List } from '../ui/list';
import { byId, type Column } from '../ui/table';
import { None, Time } from '../ui/values';

/** The sections that have a page for a kind of target. */
const SECTION_OF_TARGET: Record<string, string | undefined> = {
  account: 'accounts',
  address: 'addresses',
  chain: 'chains',
  reconciliation: 'reconciliations',
  sync_run: 'runs',
  webhook: 'webhooks',
};

function target({ targetType, targetId }: AuditEntry): ComponentChildren {
  if (targetId === null) return <None />;
  const section = SECTION_OF_TARGET[targetType];
  const text = <code>{targetId}</code>;
  return section ? <a href={href(`${section}/${encodeURIComponent(targetId)}`)}>{text}</a> : text;
}

function change({ before, after }: AuditEntry): ComponentChildren {
  const names = Object.keys({ ...before, ...after });
  if (names.length === 0) return <None />;
  const values = (name: string): string[] =>
    [before, after].flatMap((side) => (side && name in side ? JSON.stringify(side[name]) : []));
  return (
    <details>
      <summary>{counted(names.length, 'field')}</summary>
      <pre>{names.map((name) => `${name}: ${values(name).join(' → ')}`).join('\n')}</pre>
    </details>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
  { name: 'Time', kind: 'prose', cell: ({ at }) => <Time at={at} exact /> },
  {
    name: 'Who',
    cell: ({ actor, ip }) => (
      <>
        {actor}
        <small>{ip}</small>
      </>
    ),
  },
  { name: 'Action', cell: ({ action }) => action },
  { name: 'Target', kind: 'prose', cell: target },
  { name: 'Change', kind: 'prose', cell: change },
];

export function AuditScreen({ query }: Pick<Route, 'query'>): VNode {
  const { actor, action, targetId } = query;
  const { faults, bounds } = dayRangeOf(query);
  const filter = bounds && { actor, action, targetId, ...bounds };
  return (
    <Screen title="Audit log" actions={<ExportButton path="audit-log.csv" filter={filter} />}>
      <div class="card">
        <div class="filters">
          <TextFilter title="Who" name="actor" query={query} />
          <TextFilter title="Action" name="action" query={query} />
          <TextFilter title="Target" name="targetId" query={query} />
          <DayRangeFilter query={query} faults={faults} />
          <ClearFilters section="audit" query={query} />
        </div>
        {filter ? (
          <List
            path={withQuery('audit-log', filter)}
            columns={COLUMNS}
            keyOf={byId}
            everyMs={SLOW_MS}
            empty="No entry passes these filters. Each takes a whole name, as the list spells it."
          />
        ) : (
          <WrongFilter />
        )}
      </div>
    </Screen>
  );
}
