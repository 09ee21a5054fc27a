import { isDeepStrictEqual } from 'node:util';
import type { Chain } from '../../../domain';
import { storedAnswers } from '../../chains';
import { inputsLeft, mayBeMined } from '../outcome';
import type { CheckedWatch, DueWatch } from '../store/look-ups.repository';
import type { WatchState } from '../watch-state';
import { checkDelayMs, nextStep } from './next-step';
import { paidOf, trimmed } from './paid';
import type { Conclusion } from './round';

/** A watch as it is to be stored after a look-up. */
export function check(watch: DueWatch, conclusion: Conclusion, chain: Chain): CheckedWatch {
  const { config, assets } = chain;
  const next = { ...watch, ...nextStep(watch, conclusion) };
  const { changed, execution, further, rivalHash } = next;
  const isAttempt = watch.carries > 0;
  const hasNews = changed || rivalHash !== watch.rivalHash || !isDeepStrictEqual(further, watch.further);
  const lookedFor = lookedForAfterEnd(next);
  return {
    ...next,
    paid: changed ? paidOf(next, assets) : watch.paid,
    // Every withdrawal must be judged, however many the transaction pays.
    execution: execution && (isAttempt ? execution : trimmed(execution, next, assets)),
    dispute: conclusion.dispute,
    disputeAnswers: conclusion.sides ? storedAnswers(config, conclusion.sides) : null,
    sinceHeight: conclusion.searchedTo ?? watch.sinceHeight,
    lookedFor,
    needsJudging: isAttempt && hasNews,
    delayMs: checkDelayMs(hasNews ? 0 : watch.sinceLastChangeMs, config.pollIntervalMs, lookedFor !== null),
  };
}

function lookedForAfterEnd(watch: WatchState): CheckedWatch['lookedFor'] {
  const { status, carries, further } = watch;
  if (status === 'PENDING' || status === 'INCLUDED') return null;
  if (further?.isAwaited || (carries > 0 && mayBeMined(watch))) return 'ever';
  // A wallet may yet pay with the inputs that are left.
  if (further) return inputsLeft(watch).length > 0 ? '1 day' : null;
  return status === 'REPLACED' && mayBeMined(watch) ? '1 day' : null;
}
