import type { VNode } from 'preact';
import { useLive } from '../api/live';
import type { RequeueReason, Run, RunAddress } from '../api/types';
import { integer } from '../format';
import { href } from '../route';
import { Card, Facts, Screen } from '../ui/layout';
import { Found, Notice } from '../ui/states';
import { type Column, List } from '../ui/table';
import { Badge, Copyable, None, Short, Time } from '../ui/values';
import { Progress } from './progress';
import { CancelAction } from './run-actions';
import { RUN_NAMES, Target } from './target';

const REASONS: Record<RequeueReason, string> = {
  CONTINUATION: 'It has more to read, and lets other runs take a turn',
  ADDRESS_RETRY: 'Some addresses wait to be retried',
  LEASE_BUSY: 'Another run is reading the same addresses',
  PROVIDER_BUSY: 'The provider asked for a pause',
  INTERRUPTED: 'A shutdown or an outage cut it short',
  FAILURE: 'Its last attempt failed',
};

const ADDRESS_COLUMNS: Column<RunAddress>[] = [
  {
    name: 'Address',
    cell: ({ addressId, address }) => (
      <a href={href(`addresses/${addressId}`)}>
        <Short text={address} />
      </a>
    ),
  },
  { name: 'Chain', cell: ({ chainId }) => chainId },
  { name: 'Attempts', kind: 'number', cell: ({ attempts }) => attempts },
  { name: 'Next attempt', cell: ({ nextAttemptAt }) => <Time at={nextAttemptAt} /> },
  { name: 'Reason', kind: 'prose', cell: ({ lastError }) => lastError ?? <None /> },
];

export function RunScreen({ id }: { id: string }): VNode {
  return (
    <Found live={useLive<Run>(`sync-runs/${id}`)}>
      {(run) => (
        <Screen
          kind={{ REQUESTED: 'Run', CATCH_UP: 'Catch-up', SCHEDULED: 'Scheduled run' }[run.purpose]}
          title={RUN_NAMES[run.targetType]}
          status={<Badge status={run.status} />}
          actions={run.finishedAt === null && <CancelAction id={id} />}
        >
          {run.lastError && <Notice tone={run.status === 'FAILED' ? 'bad' : 'warn'}>{run.lastError}</Notice>}
          <div class="card">
            <Progress run={run} />
            <Details run={run} />
          </div>
          {run.targetType !== 'CHAIN' && (
            <>
              {run.progress.failed > 0 && <Addresses title="Failed addresses" run={run} status="FAILED" />}
              {run.progress.waiting > 0 && <Addresses title="Waiting addresses" run={run} status="WAITING" />}
            </>
          )}
        </Screen>
      )}
    </Found>
  );
}

function Details({ run }: { run: Run }): VNode {
  return (
    <Facts
      of={{
        Target: <Target run={run} />,
        'Queued because': run.status === 'QUEUED' && run.lastRequeueReason && REASONS[run.lastRequeueReason],
        'Next attempt': run.nextAttemptAt && <Time at={run.nextAttemptAt} />,
        'Failed attempts': run.failureAttempts > 0 && run.failureAttempts,
        Events: `${integer(run.eventsSeen)} seen, ${integer(run.eventsChanged)} new or changed`,
        Created: <Time at={run.createdAt} exact />,
        Started: run.startedAt && <Time at={run.startedAt} exact />,
        Ended: run.finishedAt && <Time at={run.finishedAt} exact />,
        Id: <Copyable text={run.id} />,
      }}
    />
  );
}

function Addresses({ title, run, status }: { title: string; run: Run; status: RunAddress['status'] }): VNode {
  const willRetry = status === 'WAITING' && run.finishedAt === null;
  return (
    <Card title={title}>
      <List
        path={`sync-runs/${run.id}/addresses?status=${status}`}
        columns={ADDRESS_COLUMNS.filter(({ name }) => willRetry || name !== 'Next attempt')}
        keyOf={({ addressId }) => addressId}
        empty="None are on record."
      />
    </Card>
  );
}
