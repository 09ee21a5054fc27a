import type { ApiClient } from '../../../tools/devkit/api-client';
import { until } from '../../../tools/devkit/wait';
import type { Recording } from './release';
import type { StandIns } from './stand-ins';

/** The longest periods that are allowed, so that nothing recorded is pruned however old it gets. */
export const KEEP_EVERYTHING = {
  ASSET_SYNC_AUDIT_RETENTION: '36500d',
  ASSET_SYNC_EVENT_RETENTION: '36500d',
  ASSET_SYNC_RUN_RETENTION: '36500d',
  ASSET_SYNC_WATCH_RETENTION: '36500d',
};

/** How work ended, without what depends on the moment at which it did. Each list has a fixed order. */
export interface Outcome {
  transfers: any[];
  runs: any[];
  watches: any[];
  /** The events about transfers, deposits and watches, less the early notices that a final block may or may not get. */
  announcements: any[];
  /** The cursor that the bridge was first asked with, for each address that had one. */
  bridgeCursors: Record<string, string>;
  /** 0.1.0 kept none. */
  books?: Books;
}

interface Books {
  balances: string[];
  fees: string[];
  wraps: string[];
  /** Those that were asked for. */
  reconciliations: any[];
}

const EARLY_NOTICES = ['transfer.seen', 'deposit.pending', 'transaction.included'];

/** Lets the push chain's source repeat all of its events, and waits until no work is left. */
export async function finishWork(
  api: ApiClient<any>,
  standIns: StandIns,
  webhook: Recording['webhook'],
): Promise<void> {
  for (const event of standIns.pushedEvents) {
    const { status, body } = await api.request('POST', 'observed-events', event);
    // A confirmation that is repeated after its block's revert might be new, and so is refused.
    if (status >= 300 && body.code !== 'ambiguous_report') throw new Error(JSON.stringify(body));
  }
  await until(async () => {
    const left = [...(await workLeft(api, standIns)), ...(await deliveriesLeft(api, standIns, webhook))];
    if (left.length > 0) throw new Error(`Work is left: ${JSON.stringify(left)}`);
    return true;
  });
}

async function workLeft(api: ApiClient<any>, { heads }: StandIns): Promise<object[]> {
  return [
    ...(await api.all('chains')).filter(
      ({ id, scannedHeight }) => id in heads && scannedHeight !== heads[id],
    ),
    ...(await api.all('sync-runs?automatic=false')).filter(({ finishedAt }) => finishedAt === null),
    ...(await requestedReconciliations(api)).filter(({ finishedAt }) => finishedAt === null),
    ...(await api.all('transfers?status=SEEN')),
    // A lowered `fromBlock` covers all of these, and they are announced in the background.
    ...(await api.all('transfers?chainId=pushed')).filter(({ historical }) => historical),
    ...(await api.all('watched-transactions')).filter(({ status }) =>
      ['PENDING', 'INCLUDED'].includes(status),
    ),
  ];
}

async function deliveriesLeft(
  api: ApiClient<any>,
  { endpoint }: StandIns,
  webhook: Recording['webhook'],
): Promise<object[]> {
  const dead = await api.all(`webhooks/${webhook.id}/deliveries?status=DEAD`);
  const settled = new Set([
    ...webhook.accepted,
    ...dead.map(({ eventId }) => eventId),
    ...endpoint.accepted.map(({ event }) => event.id),
  ]);
  const left = (await api.all('events')).filter(({ id }) => !settled.has(id));
  for (const { id, enabled } of await api.all('webhooks')) {
    if (enabled) left.push(...(await api.all(`webhooks/${id}/deliveries?status=PENDING`)));
  }
  return left;
}

export async function readOutcome(api: ApiClient<any>, { bridge }: StandIns): Promise<Outcome> {
  const list = async (path: string) => (await api.all(path)).sort((a, b) => (a.id < b.id ? -1 : 1));
  const firstRequests = bridge.requests.filter(({ nth, query }) => nth === 1 && query.cursor);
  return {
    transfers: (await list('transfers')).map(
      ({ firstSeenAt, confirmedAt, revertedAt, blockTime, ...rest }) => rest,
    ),
    runs: (await list('sync-runs?automatic=false')).map(({ id, status, progress }) => ({
      id,
      status,
      progress,
    })),
    watches: (await list('watched-transactions')).map(({ id, status, blockHeight }) => ({
      id,
      status,
      blockHeight,
    })),
    announcements: (await list('events'))
      .filter(({ type }) => /^(transfer|deposit|transaction)\./.test(type) && !EARLY_NOTICES.includes(type))
      // A watch's events are numbered by its version, which an early notice raises.
      .map(({ id, type, data }) => ({
        type,
        about: data.id,
        ...(!type.startsWith('transaction.') && { id }),
      }))
      .sort((a, b) => `${a.about} ${a.type}`.localeCompare(`${b.about} ${b.type}`, 'en')),
    bridgeCursors: Object.fromEntries(firstRequests.map(({ address, query }) => [address, query.cursor!])),
    books: await readBooks(api),
  };
}

async function readBooks(api: ApiClient<any>): Promise<Books> {
  const amounts = async (path: string) =>
    (await api.all(path))
      .map(({ chainId, address, asset, txHash = '', rawAmount }) =>
        `${chainId} ${address} ${asset} ${rawAmount} ${txHash}`.trim(),
      )
      .sort();
  return {
    balances: await amounts('balances'),
    fees: await amounts('fees'),
    wraps: await amounts('wraps'),
    reconciliations: (await requestedReconciliations(api)).map(
      ({ id, status, checked, differing, accepted }) => ({ id, status, checked, differing, accepted }),
    ),
  };
}

async function requestedReconciliations(api: ApiClient<any>): Promise<any[]> {
  return (await api.all('reconciliations')).filter(({ trigger }) => trigger !== 'SCHEDULED');
}
