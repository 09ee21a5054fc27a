import type { VNode } from 'preact';
import { SLOW_MS, useLoad } from '../api/live';
import type { Page, Transfer } from '../api/types';
import { href } from '../route';
import { Card } from '../ui/layout';
import { Loaded } from '../ui/states';
import { byId, Table, without } from '../ui/table';
import { TRANSFER_COLUMNS } from './columns';

const SHOWN = 10;

export const ADVICE_ON_DISPUTES =
  'Endpoints disagree, or a balance denies the payment. Look the transaction up at a source that you trust. Whoever runs the service must then remove the wrong endpoint, add another, or settle the transfer.';
export const ADVICE_ON_BALANCE =
  'No endpoint has the balance that would prove the payment. Whoever runs the service should add an archive node, or settle the transfer.';
export const ADVICE_ON_QUORUM =
  'Too few endpoints can verify them. Whoever runs the service should check that all are up.';

const KINDS = [
  { hold: 'DISPUTED', title: 'Disputed transfers', advice: ADVICE_ON_DISPUTES },
  { hold: 'AWAITING_QUORUM', title: 'Transfers that wait for a quorum', advice: ADVICE_ON_QUORUM },
  { hold: 'AWAITING_BALANCE', title: 'Transfers that wait for a balance', advice: ADVICE_ON_BALANCE },
  {
    hold: 'AWAITING_CONFIRMATIONS',
    title: 'Transfers that wait for more confirmations',
    advice: 'They are large, or cannot be spent yet. They are confirmed by themselves.',
  },
] as const;

/** Transfers whose block is final, and which are not confirmed all the same. */
export function HeldTransfers({ chainId }: { chainId: string }): VNode {
  const live = useLoad(
    chainId,
    (api) =>
      Promise.all(
        KINDS.map(async (kind) => ({
          ...kind,
          ...(await api.get<Page<Transfer>>('transfers', { chainId, hold: kind.hold, limit: SHOWN })),
        })),
      ),
    SLOW_MS,
  );
  return (
    <Loaded live={live}>
      {(kinds) =>
        kinds
          .filter(({ items }) => items.length > 0)
          .map(({ hold, title, advice, items, nextCursor }) => (
            <Card
              key={hold}
              title={title}
              actions={nextCursor && <a href={href('transfers', { chainId, hold })}>Show all</a>}
            >
              <p class="intro">{advice}</p>
              <Table items={items} columns={without(TRANSFER_COLUMNS, 'Chain')} keyOf={byId} />
            </Card>
          ))
      }
    </Loaded>
  );
}
