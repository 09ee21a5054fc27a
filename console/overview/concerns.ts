import { Api } from '../api/client';
import type { Page, Reconciliation, Run, Watch, WatchCapacity } from '../api/types';
import { counted, integer } from '../format';
import { openDifferences } from '../reconciliations/status';
import { href } from '../route';
import { ADVICE_ON_DISPUTES } from '../transfers/held-transfers';
import { describeDead, loadEndpoints, troubleOf } from '../webhooks/endpoints';
import { type Concern, howMany, isRecent, MAX_COUNTED } from './concern';
import { TRANSFER_CHECKS } from './transfer-concerns';

const NEAR_THE_CAP = 0.8;

async function failedRuns(api: Api): Promise<Concern[]> {
  const { items } = await api.get<Page<Run>>('sync-runs', { status: 'FAILED', limit: MAX_COUNTED });
  const recent = items.filter(({ finishedAt }) => isRecent(finishedAt));
  if (!recent[0]) return [];
  const title = `${howMany(recent, 'run')} failed in the last 24 hours`;
  return [
    {
      tone: 'warn',
      title,
      detail: recent[0].lastError,
      link: href('runs', { status: 'FAILED', automatic: 'SHOWN' }),
    },
  ];
}

async function webhooks(api: Api): Promise<Concern[]> {
  const endpoints = await loadEndpoints(api);
  const concerns = endpoints.flatMap((endpoint): Concern[] => {
    const trouble = troubleOf(endpoint);
    if (!trouble) return [];
    const tone = trouble.status === 'FAILING' || endpoint.disabledReason === 'GONE' ? 'bad' : 'warn';
    const title = `The webhook at ${new URL(endpoint.url).host} is ${trouble.status.toLowerCase()}`;
    return [{ tone, title, detail: trouble.detail, link: href(`webhooks/${endpoint.id}`) }];
  });
  if (endpoints.every(({ deadDeliveries }) => deadDeliveries === 0)) return concerns;
  const title = describeDead(endpoints);
  const detail = 'The endpoint took none of the attempts, and no more are scheduled.';
  return [...concerns, { tone: 'bad', title, detail, link: href('deliveries', { status: 'DEAD' }) }];
}

async function disputedWatches(api: Api): Promise<Concern[]> {
  const { items } = await api.get<Page<Watch>>('watched-transactions', {
    disputed: true,
    limit: MAX_COUNTED,
  });
  if (items.length === 0) return [];
  const title = howMany(items, 'disputed watch', 'disputed watches');
  return [{ tone: 'bad', title, detail: ADVICE_ON_DISPUTES, link: href('watches', { disputed: true }) }];
}

/** A failure does not make the differences of the result before it go away. */
async function reconciliations(api: Api, chainId: string): Promise<Concern[]> {
  const { items } = await api.get<Page<Reconciliation>>('reconciliations', { chainId, limit: MAX_COUNTED });
  const ended = items.find(({ finishedAt }) => finishedAt !== null);
  const result = items.find(({ status }) => status === 'MATCHED' || status === 'DIFFERS');
  const concerns: Concern[] = [];
  if (result && openDifferences(result) > 0) {
    const title = `${chainId} has ${counted(openDifferences(result), 'balance that differs', 'balances that differ')} from the books`;
    concerns.push({
      tone: 'bad',
      title,
      detail: 'Reading the blocks again found no cause.',
      link: href(`reconciliations/${result.id}`),
    });
  }
  if (ended?.status === 'FAILED')
    concerns.push({
      tone: 'warn',
      title: `The last reconciliation of ${chainId} failed`,
      detail: ended.lastError,
      link: href(`reconciliations/${ended.id}`),
    });
  return concerns;
}

async function watchesNearTheCap(api: Api): Promise<Concern[]> {
  const { unfinished, maxSize } = await api.get<WatchCapacity>('watch-capacity');
  if (unfinished < maxSize * NEAR_THE_CAP) return [];
  const isFull = unfinished >= maxSize;
  return [
    {
      tone: isFull ? 'bad' : 'warn',
      title: `Watches are ${isFull ? 'at' : 'near'} the cap`,
      detail: `${integer(unfinished)} of ${integer(maxSize)} are in use. At the cap, new ones are refused.`,
      link: href('watches'),
    },
  ];
}

/** All but those that the list of chains shows. */
export async function loadConcerns(api: Api, followedChainIds: string[]): Promise<Concern[]> {
  const checks = [...TRANSFER_CHECKS, disputedWatches, webhooks, failedRuns, watchesNearTheCap];
  return (
    await Promise.all([
      ...checks.map((check) => check(api, followedChainIds)),
      ...followedChainIds.map((id) => reconciliations(api, id)),
    ])
  ).flat();
}
