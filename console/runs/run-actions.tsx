import type { VNode } from 'preact';
import { Api } from '../api/client';
import type { Run } from '../api/types';
import { chainPath } from '../chains/chains';
import { navigate } from '../route';
import { Action } from '../ui/action';
import { Field } from '../ui/fields';
import { Form } from '../ui/form';

/** Starts a run, and goes to its screen. */
async function startRun(api: Api, path: string, body: object): Promise<void> {
  navigate(`runs/${(await api.post<Run>(path, body)).id}`);
}

interface Prefilled {
  name?: string;
  fromBlock?: number | null;
}

export function SyncAction({
  what,
  id,
  name = 'Sync',
  fromBlock,
}: Prefilled & { what: 'account' | 'address'; id: string }): VNode {
  const path = `${what === 'account' ? 'accounts' : 'addresses'}/${id}/sync`;
  return (
    <Action
      name={name}
      needs="OPERATOR"
      question={`Sync this ${what}?`}
      perform={(api, form) => startRun(api, path, { fromBlock: form.number('fromBlock') })}
    >
      <p>
        A run fetches its history, and announces the deposits that are new. Those from before an address was
        watched are only stored.
      </p>
      <Field
        kind="number"
        name="fromBlock"
        title="From block"
        value={fromBlock}
        ifEmpty="Since the address is watched"
      />
    </Action>
  );
}

interface RescanProps extends Prefilled {
  chainId: string;
  toBlock?: number | null;
  /** Reads only what an import put off. */
  deferredOnly?: boolean;
}

export function RescanAction({
  chainId,
  name = 'Rescan',
  fromBlock,
  toBlock,
  deferredOnly,
}: RescanProps): VNode {
  const start = (api: Api, form: Form): Promise<void> => {
    const blocks = { fromBlock: form.number('fromBlock'), toBlock: form.number('toBlock') };
    // Whoever enters other blocks wants all of those read.
    const isAsOffered = blocks.fromBlock === fromBlock && blocks.toBlock === toBlock;
    return startRun(api, `${chainPath(chainId)}/rescans`, {
      ...blocks,
      deferredOnly: deferredOnly && isAsOffered,
    });
  };
  return (
    <Action name={name} needs="OPERATOR" question={`Rescan ${chainId}?`} perform={start}>
      <p>
        A run reads these blocks again for all active addresses. Nothing is announced twice. A deposit that
        was missed is announced now, even if you credited it by hand.
      </p>
      <Field kind="number" name="fromBlock" title="From block" value={fromBlock} />
      <Field
        kind="number"
        name="toBlock"
        title="To block"
        value={toBlock}
        ifEmpty="The last confirmed block"
      />
    </Action>
  );
}

/** Cancels a run that is under way, or repeats one that has ended. */
export function RunAction({
  run: { id, targetType, targetId, fromBlock, toBlock, finishedAt },
}: {
  run: Run;
}): VNode {
  if (finishedAt === null)
    return (
      <Action
        name="Cancel run"
        needs="OPERATOR"
        question="Cancel this run?"
        danger
        perform={(api) => api.post(`sync-runs/${id}/cancel`)}
      >
        <p>It stops now, and keeps what it has stored.</p>
      </Action>
    );
  const again = { name: 'Run again', fromBlock };
  if (targetType === 'CHAIN') return <RescanAction {...again} chainId={targetId} toBlock={toBlock} />;
  return <SyncAction {...again} what={targetType === 'ACCOUNT' ? 'account' : 'address'} id={targetId} />;
}
