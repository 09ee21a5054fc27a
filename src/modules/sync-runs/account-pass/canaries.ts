// A canary is another address of the run, fetched only to learn whether the provider answers at all.

/** On its last attempt a run looks much harder for a healthy address before it gives up on all of them. */
export function canaryCount(isLastAttempt: boolean): number {
  return isLastAttempt ? 100 : 3;
}

/** Addresses that have synced come first. Failing ones tend to be neighbours, so picks are spread over the whole list. */
export function chooseCanaries(synced: number[], unfinished: number[], count: number): number[] {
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
