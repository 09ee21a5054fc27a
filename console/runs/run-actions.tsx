import type { VNode } from 'preact';
import type { Api } from '../api/client';
import type { Run } from '../api/types';
import { navigate } from '../route';
import { Action, BlockField } from '../ui/action';

/** Starts a run, and goes to its screen. */
export async function startRun(api: Api, path: string, blocks: object): Promise<void> {
  navigate(`runs/${(await api.post<Run>(path, blocks)).id}`);
}

export function SyncAction({ path, what }: { path: string; what: 'account' | 'address' }): VNode {
  return (
    <Action
      name="Sync"
      needs="OPERATOR"
      question={`Sync this ${what}?`}
      perform={(api, blocks) => startRun(api, `${path}/sync`, blocks)}
    >
      <p>
        A run fetches its history. Transfers below an address’s own fromBlock are stored, but not announced.
      </p>
      <BlockField name="fromBlock" title="From block" hint="The address’s own fromBlock" />
    </Action>
  );
}

export function CancelAction({ id }: { id: string }): VNode {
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
}
