import type { VNode } from 'preact';
import { AddressLink } from '../accounts/links';
import { useLive } from '../api/live';
import { inPlainWords } from '../api/plain-words';
import type { RequeueReason, Run, RunAddress } from '../api/types';
import { ChainLink } from '../chains/chain-link';
import { integer } from '../format';
import { Card, Facts, Screen } from '../ui/layout';
import { List } from '../ui/list';
import { Found, Notice } from '../ui/states';
import { type Column, without } from '../ui/table';
import { Copyable, Reason, Time } from '../ui/values';
import { Progress } from './progress';
import { RunAction } from './run-actions';
import { RunStatus } from './run-status';
import { blocksOf, RUN_NAMES, Target } from './target';

const REASONS: Record<RequeueReason, string> = {
  CONTINUATION: 'It has more to read, and lets other runs take a turn',
  ADDRESS_RETRY: 'Some addresses wait to be retried',
  LEASE_BUSY: 'Another run is reading the same addresses',
  PROVIDER_BUSY: 'Its provider or its chain is paused',
  INTERRUPTED: 'A shutdown or an outage cut it short',
  FAILURE: 'Its last attempt failed',
};

const COLUMNS: Column<RunAddress>[] = [
  { name: 'Address', cell: (row) => <AddressLink {...row} /> },
  { name: 'Chain', cell: ({ chainId }) => <ChainLink id={chainId} /> },
  { name: 'Attempts', kind: 'number', cell: ({ attempts }) => attempts },
  { name: 'Next attempt', cell: ({ nextAttemptAt }) => <Time at={nextAttemptAt} /> },
  { name: 'Reason', kind: 'prose', cell: ({ lastError }) => <Reason text={lastError} /> },
];

export function RunScreen({ id }: { id: string }): VNode {
  return (
    <Found live={useLive<Run>(`sync-runs/${id}`)}>
      {(run) => (
        <Screen
          kind={{ REQUESTED: 'Run', CATCH_UP: 'Catch-up', SCHEDULED: 'Scheduled run' }[run.purpose]}
          title={RUN_NAMES[run.targetType]}
          status={<RunStatus run={run} />}
          actions={<RunAction run={run} />}
        >
          {run.lastError && (
            <Notice tone={run.status === 'FAILED' ? 'bad' : 'warn'}>{inPlainWords(run.lastError)}</Notice>
          )}
          <div class="card">
            <Progress run={run} />
            <Details run={run} />
          </div>
          {run.targetType !== 'CHAIN' && (
            <>
              {run.progress.failed > 0 && <Addresses title="Failed addresses" run={run} status="FAILED" />}
              {run.progress.waiting > 0 && <Addresses title="Waiting addresses" run={run} status="WAITING" />}
              {run.progress.skipped > 0 && <Addresses title="Skipped addresses" run={run} status="SKIPPED" />}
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
        Blocks: blocksOf(run),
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
        columns={willRetry ? COLUMNS : without(COLUMNS, 'Next attempt')}
        keyOf={({ addressId }) => addressId}
        empty="None are on record."
      />
    </Card>
  );
}
