import type { VNode } from 'preact';
import { saveChanges } from '../api/changes';
import { Api } from '../api/client';
import { SLOW_MS } from '../api/live';
import { type Role, ROLES, type User } from '../api/types';
import { label } from '../format';
import { href } from '../route';
import { Action } from '../ui/action';
import { Field, SelectField } from '../ui/fields';
import { Form } from '../ui/form';
import { Card } from '../ui/layout';
import { List } from '../ui/list';
import type { Column } from '../ui/table';
import { Time } from '../ui/values';

const RIGHTS: Record<string, string> = {
  READ: 'Read: looks and exports',
  OPERATOR: 'Operator: also registers, syncs and recovers',
  ADMIN: 'Admin: may do everything',
};

function RoleField({ role }: { role?: Role }): VNode {
  return (
    <SelectField name="role" title="Role" values={ROLES} value={role} show={(each) => RIGHTS[each] ?? each} />
  );
}

function UserActions({ user }: { user: User }): VNode {
  const path = `users/${encodeURIComponent(user.username)}`;
  const save = (api: Api, form: Form): Promise<void> =>
    saveChanges(api, path, user, { role: form.text('role') }, { password: form.exact('password') });
  return (
    <>
      <Action name="Edit" needs="ADMIN" question={`Change ${user.username}?`} perform={save}>
        <RoleField role={user.role} />
        <Field kind="password" name="password" title="New password" ifEmpty="Keep the old one" />
        <p>A new password signs the user out everywhere.</p>
      </Action>
      <Action
        name="Remove"
        needs="ADMIN"
        question={`Remove ${user.username}?`}
        danger
        perform={(api) => api.delete(path)}
      >
        <p>They are signed out, and can no longer sign in. API keys that they created keep working.</p>
      </Action>
    </>
  );
}

const COLUMNS: Column<User>[] = [
  { name: 'User', cell: ({ username }) => <a href={href('audit', { actor: username })}>{username}</a> },
  { name: 'Role', cell: ({ role }) => label(role) },
  { name: 'Added', cell: ({ createdAt }) => <Time at={createdAt} /> },
  { name: 'Actions', kind: 'actions', cell: (user) => <UserActions user={user} /> },
];

export function Users(): VNode {
  const add = (
    <Action
      name="Add user"
      needs="ADMIN"
      question="Add a user?"
      perform={(api, form) =>
        api.post('users', {
          username: form.text('username'),
          password: form.exact('password'),
          role: form.text('role'),
        })
      }
    >
      <Field name="username" title="Username" />
      <Field kind="password" name="password" title="Password" />
      <RoleField />
    </Action>
  );
  return (
    <Card title="Users" actions={add}>
      <List
        path="users"
        columns={COLUMNS}
        keyOf={({ username }) => username}
        everyMs={SLOW_MS}
        empty="There are no users."
      />
    </Card>
  );
}
