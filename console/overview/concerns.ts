import type { Api } from '../api/client';
import type { Chain, Delivery, Page, Run, Transfer, WatchCapacity, Webhook } from '../api/types';
import { counted, integer } from '../format';
import { href } from '../route';

export interface Concern {
  tone: 'bad' | 'warn';
  title: string;
  detail: string | null;
  link?: string;
}

const LIMIT = 50;
const NEAR_THE_CAP = 0.8;
// Nothing clears a failed run, so only its age can take it off the list.
const FAILED_RUN_MATTERS_MS = 86_400_000;

export function chainConcerns({ id, enabled, status, lastError, gaps }: Chain): Concern[] {
  if (!enabled) return [];
  const concerns: Concern[] = [];
  if (status === 'HALTED' || status === 'DOWN')
    concerns.push({ tone: 'bad', title: `${id} is ${status.toLowerCase()}`, detail: lastError });
  if (gaps.length > 0) {
    const blocks = gaps.reduce((sum, { fromBlock, toBlock }) => sum + toBlock - fromBlock + 1, 0);
    concerns.push({
      tone: 'warn',
      title: `${id} has ${counted(blocks, 'unread block')}`,
      detail: gaps[0]?.reason || 'No endpoint can serve them.',
    });
  }
  return concerns;
}

/** Lists carry no totals, so a full page stands for "at least". */
function howMany({ length }: unknown[], one: string, many?: string): string {
  return `${length === LIMIT ? 'At least ' : ''}${counted(length, one, many)}`;
}

async function failedRuns(api: Api): Promise<Concern[]> {
  const { items } = await api.get<Page<Run>>('sync-runs', { status: 'FAILED', limit: LIMIT });
  const recent = items.filter(
    (run) => Date.now() - Date.parse(run.finishedAt ?? run.createdAt) < FAILED_RUN_MATTERS_MS,
  );
  if (!recent[0]) return [];
  const title = `${howMany(recent, 'run')} failed in the last 24 hours`;
  return [{ tone: 'warn', title, detail: recent[0].lastError, link: href('runs', { status: 'FAILED' }) }];
}

async function deadDeliveries(api: Api): Promise<Concern[]> {
  const { items } = await api.get<Page<Delivery>>('deliveries', { status: 'DEAD', limit: LIMIT });
  if (items.length === 0) return [];
  const title = howMany(items, 'dead delivery', 'dead deliveries');
  const detail = 'The endpoint took none of the attempts, and no more are scheduled.';
  return [{ tone: 'bad', title, detail, link: href('deliveries', { status: 'DEAD' }) }];
}

async function disputedTransfers(api: Api): Promise<Concern[]> {
  const { items } = await api.get<Page<Transfer>>('transfers', { hold: 'DISPUTED', limit: LIMIT });
  if (items.length === 0) return [];
  const detail = 'Endpoints disagree. Find out which is wrong, and remove it or add another.';
  return [
    {
      tone: 'bad',
      title: howMany(items, 'disputed transfer'),
      detail,
      link: href('transfers', { hold: 'DISPUTED' }),
    },
  ];
}

async function goneWebhooks(api: Api): Promise<Concern[]> {
  const { items } = await api.get<Page<Webhook>>('webhooks', { limit: 1000 });
  return items
    .filter(({ disabledReason }) => disabledReason === 'GONE')
    .map(({ url }) => ({ tone: 'bad', title: 'A webhook answered 410 and was disabled', detail: url }));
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

export async function loadConcerns(api: Api): Promise<Concern[]> {
  const checks = [disputedTransfers, deadDeliveries, goneWebhooks, failedRuns, watchesNearTheCap];
  return (await Promise.all(checks.map((check) => check(api)))).flat();
}
