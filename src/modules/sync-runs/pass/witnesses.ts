/** On its last attempt a run looks much harder for a healthy address before it gives up on all of them. */
export function witnessCount(isLastAttempt: boolean): number {
  return isLastAttempt ? 100 : 3;
}

/** Addresses that synced come first. Failing ones tend to sit together, so each kind is picked from end to end. */
export function chooseWitnesses(synced: number[], unfinished: number[], count: number): number[] {
  const proven = spread(synced, count);
  return [...proven, ...spread(unfinished, count - proven.length)];
}

function spread(items: number[], count: number): number[] {
  if (items.length <= count) return items;
  const step = (items.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, pick) => items[Math.round(pick * step)]).filter(
    (item) => item !== undefined,
  );
}
