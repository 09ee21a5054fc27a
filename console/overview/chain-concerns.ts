import type { Chain, Gap, Unread } from '../api/types';
import { ADVICE_ON_STALLS, blocksBehind, blocksIn, chainPath } from '../chains/chains';
import { counted } from '../format';
import { href } from '../route';
import type { Concern } from './concern';

/** The API lists no more ranges of each kind. */
const MAX_RANGES = 100;

const FAR_BEHIND_BLOCKS = 100;

export function chainConcerns(chain: Chain): Concern[] {
  const { id, enabled, status, stalled, lastError, assets, unread, gaps } = chain;
  const link = href(chainPath(id));
  if (!enabled)
    return [{ tone: 'warn', title: `${id} is disabled`, detail: 'No deposit on it is found.', link }];

  const concerns: Concern[] = [];
  if (status === 'HALTED' || status === 'DOWN')
    concerns.push({ tone: 'bad', title: `${id} is ${status.toLowerCase()}`, detail: lastError, link });
  else if (stalled) concerns.push({ tone: 'bad', title: `${id} is stalled`, detail: ADVICE_ON_STALLS, link });
  const lag = blocksBehind(chain) ?? 0;
  if (lag > FAR_BEHIND_BLOCKS)
    concerns.push({
      tone: 'warn',
      title: `${id} is ${counted(lag, 'block')} behind`,
      detail: 'Deposits are confirmed late.',
      link,
    });
  if (!assets.some((asset) => asset.enabled))
    concerns.push({
      tone: 'warn',
      title: `${id} has no enabled asset`,
      detail: 'No deposit on it is found.',
      link,
    });

  const addBlocks = (ranges: (Gap | Unread)[], which: string, detail: string | null): void => {
    const count = `${ranges.length >= MAX_RANGES ? 'at least ' : ''}${counted(blocksIn(ranges), 'unread block')}`;
    if (ranges.length > 0) concerns.push({ tone: 'warn', title: `${id} has ${count}${which}`, detail, link });
  };
  addBlocks(gaps, ' in gaps', gaps[0]?.reason || 'No endpoint can serve them.');
  addBlocks(
    unread.filter(({ awaitsRescan }) => awaitsRescan),
    ' to rescan',
    'They are not read until someone rescans them.',
  );
  // A catch-up that is going well needs nobody.
  const failing = unread.filter((range) => !range.awaitsRescan && range.lastError !== null);
  addBlocks(failing, ' whose catch-up fails', failing[0]?.lastError ?? null);
  return concerns;
}
