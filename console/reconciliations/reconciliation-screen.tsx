import type { VNode } from 'preact';
import { AddressLink } from '../accounts/links';
import { SLOW_MS, useLive } from '../api/live';
import { inPlainWords } from '../api/plain-words';
import type { Difference, Reconciliation } from '../api/types';
import { byHolding } from '../balances/columns';
import { ChainLink } from '../chains/chain-link';
import { counted, integer } from '../format';
import { ExportButton } from '../ui/export-button';
import { Card, Facts, Screen } from '../ui/layout';
import { List } from '../ui/list';
import { Found, Notice } from '../ui/states';
import type { Column } from '../ui/table';
import { Amount, Badge, MainAmount, None, Time } from '../ui/values';
import { AcceptAction, CancelReconciliationAction, ReconcileAction } from './reconciliation-actions';
import { openDifferences, ReconciliationStatus } from './status';

const COLUMNS: Column<Difference>[] = [
  { name: 'Address', cell: (difference) => <AddressLink {...difference} /> },
  { name: 'Asset', cell: ({ asset }) => asset },
  { name: 'In the books', kind: 'number', cell: ({ expected }) => <Amount of={expected} /> },
  {
    name: 'On the chain',
    kind: 'number',
    cell: ({ onChain }) => (onChain === null ? 'The token does not tell' : <Amount of={onChain} />),
  },
  {
    name: 'Difference',
    kind: 'number',
    cell: ({ difference }) =>
      difference === null ? (
        <None />
      ) : (
        <MainAmount of={difference} sign={difference.startsWith('-') ? '' : '+'} />
      ),
  },
];

export function ReconciliationScreen({ id }: { id: string }): VNode {
  return (
    <Found live={useLive<Reconciliation>(`reconciliations/${id}`)}>
      {(reconciliation) => {
        const { chainId, status, lastError, finishedAt } = reconciliation;
        return (
          <Screen
            kind="Reconciliation"
            title={chainId}
            status={<ReconciliationStatus of={reconciliation} />}
            actions={
              finishedAt === null ? (
                <CancelReconciliationAction id={id} />
              ) : (
                <ReconcileAction chainIds={[chainId]} />
              )
            }
          >
            {lastError && (
              <Notice tone={status === 'FAILED' ? 'bad' : 'warn'}>{inPlainWords(lastError)}</Notice>
            )}
            {finishedAt === null && (
              <Notice tone="busy">
                It reads the newest block’s balances, and has a result once that block is final.
              </Notice>
            )}
            <div class="card">
              <Details {...reconciliation} />
            </div>
            {status === 'DIFFERS' && <Differences of={reconciliation} />}
          </Screen>
        );
      }}
    </Found>
  );
}

function Details({
  chainId,
  blockHeight,
  checked,
  healed,
  differing,
  accepted,
  createdAt,
  finishedAt,
}: Reconciliation): VNode {
  return (
    <Facts
      of={{
        Chain: <ChainLink id={chainId} />,
        'At block': blockHeight !== null && integer(blockHeight),
        Checked: counted(checked, 'balance'),
        Healed: healed > 0 && `${integer(healed)}, which differed at first and match now`,
        Differing: differing > 0 && `${integer(differing)}, with ${integer(accepted)} accepted`,
        Created: <Time at={createdAt} exact />,
        Ended: finishedAt && <Time at={finishedAt} exact />,
      }}
    />
  );
}

function Differences({ of }: { of: Reconciliation }): VNode {
  const path = `reconciliations/${of.id}/differences`;
  const accept: Column<Difference> = {
    name: 'Actions',
    kind: 'actions',
    cell: (each) =>
      each.accepted ? (
        <Badge status="ACCEPTED" />
      ) : (
        each.difference !== null && <AcceptAction id={of.id} of={each} />
      ),
  };
  const actions = (
    <>
      <ExportButton path={`${path}.csv`} filter={{}} />
      {openDifferences(of) > 0 && <AcceptAction id={of.id} />}
    </>
  );
  return (
    <Card title="Differences" actions={actions}>
      <p class="intro">
        Above zero, the chain holds more than the books, as with funds from before the address was watched.
        Below zero, it holds less. An admin accepts a difference once its cause is known.
      </p>
      <List
        path={path}
        columns={[...COLUMNS, accept]}
        keyOf={byHolding}
        everyMs={SLOW_MS}
        empty="None are on record."
      />
    </Card>
  );
}
