import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Api, ApiError, messageOf } from '../api/client';
import { refreshAll } from '../api/live';
import { inPlainWords } from '../api/plain-words';
import { useSession } from '../api/session';
import { FieldFaults } from './fields';
import { Form } from './form';
import { Notice } from './states';
import { useTask } from './task';

export interface Question<Result = unknown> {
  /** The text of the button that confirms. */
  name: string;
  question: string;
  danger?: boolean;
  perform: (api: Api, form: Form) => Promise<Result>;
  /** What to show once it is done. Without it, the dialog closes. */
  outcome?(result: Result): ComponentChildren;
  /** What will happen, and any fields. */
  children: ComponentChildren;
}

export const AskContext = createContext<(question: Question) => void>(() => undefined);

/**
 * Holds the open dialog, apart from the button that opened it. The screen keeps refreshing behind it, and that must
 * neither change what the dialog does nor take it away.
 */
export function Dialogs({ children }: { children: ComponentChildren }): VNode {
  const [open, setOpen] = useState<Question>();
  return (
    <AskContext.Provider value={setOpen}>
      {children}
      {open && <Dialog {...open} onClose={() => setOpen(undefined)} />}
    </AskContext.Provider>
  );
}

function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? '' : '.');
}

/** Puts each of a refusal's faults at its field. `rest` is set if there is more to say. */
function placeFaults(
  error: unknown,
  form: HTMLFormElement | null,
): { atFields: Record<string, string>; rest?: string } {
  if (error === undefined) return { atFields: {} };
  const faults = error instanceof ApiError ? error.fields : [];
  const placed = faults.filter(({ field }) => form?.elements.namedItem(field));
  return {
    atFields: Object.fromEntries(
      placed.map(({ field, message }) => [field, sentence(inPlainWords(message))]),
    ),
    rest: placed.length === 0 || placed.length < faults.length ? sentence(messageOf(error)) : undefined,
  };
}

function Dialog({ onClose, ...asked }: Question & { onClose: () => void }): VNode {
  const { api } = useSession();
  const { busy, error, start } = useTask();
  const [outcome, setOutcome] = useState<ComponentChildren>();
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const id = useId();
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    addEventListener('hashchange', close);
    return () => removeEventListener('hashchange', close);
  }, []);

  const submit = (entered: Form): void =>
    start(async () => {
      const result = await asked.perform(api, entered).finally(refreshAll);
      if (asked.outcome) setOutcome(asked.outcome(result));
      else close();
    });
  const { atFields, rest } = placeFaults(error, form.current);
  const isDone = outcome !== undefined;

  // It stays open while it works, since the answer may hold a secret that is shown only once.
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      onCancel={(event) => busy && event.preventDefault()}
    >
      <form
        ref={form}
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit(new Form(event.currentTarget));
        }}
      >
        <h2 id={id}>{isDone ? asked.name : asked.question}</h2>
        <FieldFaults.Provider value={atFields}>
          {isDone ? (
            <div class="stack" role="status">
              {outcome}
            </div>
          ) : (
            asked.children
          )}
        </FieldFaults.Provider>
        {rest && <Notice tone="bad">{rest}</Notice>}
        <footer>
          <button type="button" aria-disabled={busy} onClick={() => busy || close()}>
            Close
          </button>
          {!isDone && (
            <button type="submit" class={asked.danger ? 'danger' : 'primary'} aria-disabled={busy}>
              {asked.name}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
