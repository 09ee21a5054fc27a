import type { ComponentChildren, VNode } from 'preact';
import { Api } from '../api/client';
import { SLOW_MS } from '../api/live';
import { type ApiKey, type NewApiKey, SCOPES } from '../api/types';
import { startOfNextDay } from '../days';
import { href } from '../route';
import { Action } from '../ui/action';
import { Field, Ticks } from '../ui/fields';
import { Form } from '../ui/form';
import { Card } from '../ui/layout';
import { List } from '../ui/list';
import { ShownOnce } from '../ui/shown-once';
import { byId, type Column } from '../ui/table';
import { Badge, Time } from '../ui/values';

function expiry({ expiresAt }: ApiKey): ComponentChildren {
  if (expiresAt === null) return 'Never';
  return Date.parse(expiresAt) <= Date.now() ? <Badge status="EXPIRED" /> : <Time at={expiresAt} />;
}

const COLUMNS: Column<ApiKey>[] = [
  {
    name: 'Name',
    cell: ({ name, actor, createdBy, createdAt }) => (
      <>
        <a href={href('audit', { actor })}>{name}</a>
        <small>
          By {createdBy}, <Time at={createdAt} />
        </small>
      </>
    ),
  },
  { name: 'Scopes', kind: 'prose', cell: ({ scopes }) => scopes.join(', ') },
  { name: 'Last used', cell: ({ lastUsedAt }) => (lastUsedAt === null ? 'Never' : <Time at={lastUsedAt} />) },
  { name: 'Expires', cell: expiry },
  {
    name: 'Actions',
    kind: 'actions',
    cell: ({ id, name }) => (
      <Action
        name="Revoke"
        needs="ADMIN"
        question={`Revoke the key ${name}?`}
        danger
        perform={(api) => api.delete(`api-keys/${id}`)}
      >
        <p>Every program that uses it is refused from now on.</p>
      </Action>
    ),
  },
];

function createKey(api: Api, form: Form): Promise<NewApiKey> {
  const lastDay = form.text('expiresAt');
  return api.post('api-keys', {
    name: form.text('name'),
    scopes: form.list('scopes'),
    expiresAt: lastDay && startOfNextDay(lastDay),
  });
}

export function ApiKeys(): VNode {
  const create = (
    <Action
      name="Create key"
      needs="ADMIN"
      question="Create an API key?"
      perform={createKey}
      outcome={({ key }) => (
        <ShownOnce secret={key}>
          Send it in the header <code>Authorization: Bearer</code>.
        </ShownOnce>
      )}
    >
      <Field name="name" title="Name" />
      <Ticks name="scopes" title="Scopes. Give only those that the program needs" values={SCOPES} />
      <Field kind="day" name="expiresAt" title="Last day, if it should expire" ifEmpty="Never" />
    </Action>
  );
  return (
    <Card title="API keys" actions={create}>
      <List
        path="api-keys"
        columns={COLUMNS}
        keyOf={byId}
        everyMs={SLOW_MS}
        empty="No keys yet. Give each program its own."
      />
    </Card>
  );
}
