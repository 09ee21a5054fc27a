import type { VNode } from 'preact';
import type { Chain } from '../api/types';
import { startRun } from '../runs/run-actions';
import { Action, BlockField } from '../ui/action';
import { chainPath, isFollowed } from './chains';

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
          perform={(api, blocks) => api.post(`${path}/resume`, blocks)}
        >
          <p>
            Give a block at or below the fork, or the first above the true head. An outage needs no resume.
            The chain is read again from there, and each transfer whose block is gone is reverted, even a
            confirmed one.
          </p>
          <BlockField name="fromBlock" title="From block" />
        </Action>
      )}
      {enabled && status !== 'HALTED' && isFollowed(chain) && (
        <Action
          name="Rescan"
          needs="OPERATOR"
          question={`Rescan ${id}?`}
          perform={(api, blocks) => startRun(api, `${path}/rescans`, blocks)}
        >
          <p>A run reads these blocks again for all active addresses. Nothing is stored twice.</p>
          <BlockField name="fromBlock" title="From block" />
          <BlockField name="toBlock" title="To block" hint="The last confirmed block" />
        </Action>
      )}
      <Action
        name={enabled ? 'Disable' : 'Enable'}
        needs="ADMIN"
        question={`${enabled ? 'Disable' : 'Enable'} ${id}?`}
        danger={enabled}
        perform={(api) => api.patch(path, { enabled: !enabled })}
      >
        <p>
          {enabled
            ? 'No transfers are found and no addresses can be registered on it until it is enabled again.'
            : 'It goes on from where it stopped.'}
        </p>
      </Action>
    </>
  );
}
