// What a watch proves. Both its `paid` and the withdrawals that it carries are decided from this.
import type { Asset } from '../../domain';
import type { Execution } from '../../providers';
import type { FinalTransaction, FurtherReplacements, WatchState, WatchTerms } from './watch-state';

export type WatchFacts = WatchState & Pick<WatchTerms, 'selfContained'> & { txHash: string };

export interface Outcome {
  /** The transaction itself if it was mined, or else those that replaced it. */
  finals: FinalTransaction[];
  isMined: boolean;
  /** Whether it can still pay what `finals` have not. `void` is proof that it cannot. */
  prospect: 'open' | 'void' | 'unknown';
  /** The highest block that the outcome rests on. */
  height: number | null;
}

export function outcomeOf(watch: WatchFacts, assets: Asset[]): Outcome {
  const { status, execution, endedHeight, further, request } = watch;
  const isMined = status === 'CONFIRMED' || status === 'FAILED';
  const hash = execution?.minedAs ?? watch.replacedBy ?? watch.txHash;
  const first = execution ? [{ txHash: hash, height: endedHeight ?? 0, execution }] : [];
  const finals = [...first, ...(further?.found ?? [])];
  const heights = [endedHeight ?? [], ...finals.map((each) => each.height)].flat();
  const height = heights.length > 0 ? Math.max(...heights) : null;
  if (further?.isAwaited || !(execution ?? isDead(watch)))
    return { finals, isMined, prospect: 'open', height };

  // Replacing a relayer's transaction does not take back the signed call in it.
  const isUsedUp = isMined || (!request?.isRelayed && (isDead(watch) || isReplacementProved(watch)));
  const isVoid =
    isUsedUp && isSelfContained(watch, assets) && !finals.some((each) => each.execution.mayRunAgain);
  return { finals, isMined, prospect: isVoid ? 'void' : 'unknown', height };
}

/** Whether the transaction can still be mined, for all that is proved. */
export function mayBeMined(watch: WatchState): boolean {
  return !['CONFIRMED', 'FAILED'].includes(watch.status) && !isDead(watch) && !isReplacementProved(watch);
}

/** Whether an execution shows for certain all that this payee got of an asset. */
export function showsAllOf(execution: Execution, { to, asset }: { to: string; asset: string }): boolean {
  const { failure, isCancellation, completeAssets, otherPayees } = execution;
  // Another token may have been sent for this one.
  return failure !== null || isCancellation || (completeAssets.includes(asset) && !otherPayees.includes(to));
}

/** A nonce or an input that the caller mistyped, or that one endpoint has wrong, is that of some other payment. */
export function isReplacementProved(watch: WatchState): boolean {
  return watch.status === 'REPLACED' && provedSpends(watch).length > 0;
}

/** An attempt's other inputs are looked at once a replacement has taken some of them. */
export function furtherOnceReplaced(watch: WatchState): FurtherReplacements | null {
  const isDue = watch.carries > 0 && isReplacementProved(watch) && inputsLeft(watch).length > 0;
  return watch.further ?? (isDue ? { found: [], isAwaited: true } : null);
}

export function isKnownReplacement({ replacedBy, further }: WatchState, txHash: string): boolean {
  return txHash === replacedBy || (further?.found.some((each) => each.txHash === txHash) ?? false);
}

export function hasOwnDeadline({ request }: WatchState): boolean {
  return request !== null && !request.isUnchecked && (request.deadline ?? request.expiresAfter) !== undefined;
}

/** The inputs that no known replacement has taken. */
export function inputsLeft({ request, execution, further }: WatchState): string[] {
  const executions = [execution, ...(further?.found.map((each) => each.execution) ?? [])];
  const taken = new Set(executions.flatMap((each) => each?.request.inputs ?? []));
  return request?.inputs?.filter((input) => !taken.has(input)) ?? [];
}

/** The names of what only one transaction can use. Two transactions that share one cannot both be mined. */
export function spendsOf(from: string | null, nonce: number | null, inputs?: string[] | null): string[] {
  return inputs ?? (from === null || nonce === null ? [] : [`${from}:${nonce}`]);
}

/** What a replacement is looked for by: the caller's word until the signed transaction or a node has shown better. */
export function believedSpends(watch: WatchState & WatchTerms): string[] {
  const { sender, nonce, request, givenFrom, givenNonce, givenInputs } = watch;
  return spendsOf(sender ?? givenFrom, nonce ?? givenNonce, request?.inputs ?? givenInputs);
}

export function provedSpends({ sender, nonce, request }: WatchState): string[] {
  return request === null || request.isUnchecked ? [] : spendsOf(sender, nonce, request.inputs);
}

function isDead({ status, endedHeight }: WatchState): boolean {
  return status === 'EXPIRED' && endedHeight !== null;
}

/** Any other call may carry a signed order that anyone can send again, or queue a later payment. */
function isSelfContained({ request, selfContained }: WatchFacts, assets: Asset[]): boolean {
  const paid =
    request?.paysOnly ?? (request?.payment && !request.mayDoMore ? [request.payment.contract] : null);
  const isListed = (contract: string | null): boolean =>
    contract === null || assets.some((asset) => asset.contract === contract);
  return selfContained || (paid?.every(isListed) ?? false);
}
