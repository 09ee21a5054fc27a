import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Api } from '../api/client';
import { useHasRole } from '../api/session';
import type { Role } from '../api/types';
import { label } from '../format';
import { AskContext, type Question } from './dialog';

/** A button that asks before it changes something. A user without the role does not see it. */
export function Action<Result>({ needs, ...question }: Question<Result> & { needs: Role }): VNode | null {
  const ask = useContext(AskContext);
  if (!useHasRole(needs)) return null;
  return (
    <button type="button" aria-haspopup="dialog" onClick={() => ask(question)}>
      {question.name}
    </button>
  );
}

interface SwitchProps {
  /** As in "Disable this webhook?". */
  what: string;
  enables: boolean;
  needs: Role;
  perform: (api: Api) => Promise<void>;
  ifEnabled: string;
  ifDisabled: string;
}

export function SwitchAction({ what, enables, ifEnabled, ifDisabled, ...action }: SwitchProps): VNode {
  const name = enables ? 'Enable' : 'Disable';
  return (
    <Action {...action} name={name} question={`${name} ${what}?`} danger={!enables}>
      <p>{enables ? ifEnabled : ifDisabled}</p>
    </Action>
  );
}

/** Stands beside advice, and says whom to ask if the user may not follow it. */
export function NeedsRole({ role }: { role: Role }): VNode | null {
  return useHasRole(role) ? null : <small>That takes the {label(role)} role.</small>;
}
