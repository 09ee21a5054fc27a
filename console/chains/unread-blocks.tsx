import type { VNode } from 'preact';
import { inPlainWords } from '../api/plain-words';
import type { Chain, Gap, Unread } from '../api/types';
import { blockRange } from '../format';
import { RescanAction } from '../runs/run-actions';
import { Action } from '../ui/action';
import { Field } from '../ui/fields';
import { Card } from '../ui/layout';
import { byPosition, type Column, Table } from '../ui/table';
import { chainPath, isReadable } from './chains';

const CAUSES: Record<Unread['reason'], string> = {
  ADDRESS_FROM_BLOCK: 'An address starts in the past',
  ADDRESS_ENABLED: 'An address was enabled again',
  ASSET_FROM_BLOCK: 'An asset starts in the past',
  ASSET_ENABLED: 'An asset was enabled again',
  CATCH_UP_DEFERRED: 'An import put its catch-up off',
  BEFORE_UPGRADE: 'A run from before an upgrade did not succeed',
};

function stateOf({ awaitsRescan, lastError }: Unread): string {
  if (awaitsRescan) return 'They wait until you rescan them.';
  return lastError === null ? 'They are being read.' : `They are tried again. ${inPlainWords(lastError)}`;
}

/** Blocks that the follower has passed, and that may still hold deposits. */
export function UnreadBlocks({ chain }: { chain: Chain }): VNode {
  const around = <Range extends Gap | Unread>(...middle: Column<Range>[]): Column<Range>[] => [
    { name: 'Blocks', cell: (range) => <span class="digits">{blockRange(range)}</span> },
    { name: 'Asset', cell: ({ asset }) => asset ?? 'All' },
    ...middle,
    {
      name: 'Actions',
      kind: 'actions',
      cell: ({ fromBlock, toBlock, reason }) => (
        <>
          {isReadable(chain) && (
            <RescanAction
              chainId={chain.id}
              fromBlock={fromBlock}
              toBlock={toBlock}
              deferredOnly={reason === 'CATCH_UP_DEFERRED'}
            />
          )}
          <DismissAction chainId={chain.id} fromBlock={fromBlock} toBlock={toBlock} />
        </>
      ),
    },
  ];
  const unreadColumns = around<Unread>(
    { name: 'Cause', kind: 'prose', cell: ({ reason }) => CAUSES[reason] },
    { name: 'State', kind: 'prose', cell: stateOf },
  );
  const gapColumns = around<Gap>({
    name: 'Cause',
    kind: 'prose',
    cell: ({ reason }) => inPlainWords(reason) || 'No endpoint can serve them.',
  });
  return (
    <>
      {chain.unread.length > 0 && (
        <Card title="Unread blocks">
          <p class="intro">Deposits in these blocks may not be known yet.</p>
          <Table items={chain.unread} columns={unreadColumns} keyOf={byPosition} />
        </Card>
      )}
      {chain.gaps.length > 0 && (
        <Card title="Gaps">
          <p class="intro">
            No endpoint could serve these blocks, so their deposits are not known. They can be read once the
            service is configured with an endpoint that has them.
          </p>
          <Table items={chain.gaps} columns={gapColumns} keyOf={byPosition} />
        </Card>
      )}
    </>
  );
}

function DismissAction({
  chainId,
  fromBlock,
  toBlock,
}: {
  chainId: string;
  fromBlock: number;
  toBlock: number;
}): VNode {
  return (
    <Action
      name="Dismiss"
      needs="ADMIN"
      question="Give these blocks up?"
      danger
      perform={(api, form) =>
        api.post(`${chainPath(chainId)}/dismiss-unread`, {
          fromBlock: form.number('fromBlock'),
          toBlock: form.number('toBlock'),
          reason: form.text('reason'),
        })
      }
    >
      <p>
        They are no longer read, for any address or asset. Deposits in them stay unknown unless you rescan
        them.
      </p>
      <Field kind="number" name="fromBlock" title="From block" value={fromBlock} />
      <Field kind="number" name="toBlock" title="To block" value={toBlock} />
      <Field name="reason" title="Reason" />
    </Action>
  );
}
