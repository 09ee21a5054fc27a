import type { VNode } from 'preact';
import type { Chain } from '../api/types';
import { RescanAction } from '../runs/run-actions';
import { Action, SwitchAction } from '../ui/action';
import { Field } from '../ui/fields';
import { chainPath, isFollowed, isReadable } from './chains';

export function ChainActions({ chain }: { chain: Chain }): VNode {
  const { id, enabled, status } = chain;
  const path = chainPath(id);
  return (
    <>
      {(status === 'HALTED' || (status === 'DOWN' && isFollowed(chain))) && (
        <Action
          name="Resume"
          needs="ADMIN"
          question={`Resume ${id}?`}
          perform={(api, form) => api.post(`${path}/resume`, { fromBlock: form.number('fromBlock') })}
        >
          <p>
            Give a block at or below the fork, or the first above the true head. An outage needs no resume.
            The chain is read again from there, and each transfer whose block is gone is reverted, even a
            confirmed one.
          </p>
          <Field kind="number" name="fromBlock" title="From block" />
        </Action>
      )}
      {isReadable(chain) && <RescanAction chainId={id} />}
      <SwitchAction
        what={id}
        enables={!enabled}
        needs="ADMIN"
        perform={(api) => api.patch(path, { enabled: !enabled })}
        ifEnabled="It goes on from where it stopped."
        ifDisabled="No transfers are found and no addresses can be registered on it until it is enabled again."
      />
    </>
  );
}
