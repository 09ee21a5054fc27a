import type { Chain } from '../chains';

/** What was read no longer fits the stored state, and has to be read again. Nobody is at fault. */
export class StaleReadError extends Error {
  override readonly name = 'StaleReadError';
}

/** A page is void if the chain was reorganised, resumed, disabled or given other assets while it was read. */
export function assertUnchanged(asRead: Chain, locked: Chain): void {
  if (locked.revision !== asRead.revision || !locked.enabled)
    throw new StaleReadError(`${locked.id} changed during a read.`);
}
