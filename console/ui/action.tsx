import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Api } from '../api/client';
import { refreshAll } from '../api/live';
import { useHasRole, useSession } from '../api/session';
import type { Role } from '../api/types';
import { Notice } from './states';
import { useTask } from './task';

interface ActionProps {
  name: string;
  needs: Role;
  question: string;
  danger?: boolean;
  /** `blocks` holds each `BlockField` that was filled in. */
  perform: (api: Api, blocks: Record<string, number>) => Promise<unknown>;
  /** What will happen, and any fields. */
  children: ComponentChildren;
}

/** A button that asks before it changes something. A user without the role does not see it. */
export function Action(props: ActionProps): VNode | null {
  const [open, setOpen] = useState(false);
  if (!useHasRole(props.needs)) return null;
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {props.name}
      </button>
      {open && <Confirmation {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Confirmation({
  name,
  question,
  danger,
  perform,
  children,
  onClose,
}: ActionProps & { onClose: () => void }): VNode {
  const { api } = useSession();
  const { busy, error, start } = useTask();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const submit = (form: HTMLFormElement): void =>
    start(async () => {
      const filled = [...new FormData(form)].filter(([, value]) => value !== '');
      await perform(api, Object.fromEntries(filled.map(([field, value]) => [field, Number(value)])));
      dialog.current?.close();
      refreshAll();
    });

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <h2 id={id}>{question}</h2>
        {children}
        {error && <Notice tone="bad">{error}</Notice>}
        <footer>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
          <button type="submit" class={danger ? 'danger' : 'primary'} aria-disabled={busy}>
            {name}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function BlockField({ name, title, hint }: { name: string; title: string; hint?: string }): VNode {
  // The hint says what an empty field means, so a field without one must be filled in.
  return (
    <label class="field">
      {title}
      <input name={name} type="number" min="0" step="1" required={hint === undefined} placeholder={hint} />
    </label>
  );
}
