import type { VNode } from 'preact';
import { Screen } from '../ui/layout';
import { ApiKeys } from './api-keys';
import { Users } from './users';

export function AccessScreen(): VNode {
  return (
    <Screen title="Access">
      <ApiKeys />
      <Users />
    </Screen>
  );
}
