import { WAITS_MS } from '../../src/providers/transport/waits';
import { onCleanup } from './cleanup';

/** The transport's pauses, at a quarter or less. Its timeouts stay, since a busy machine would trip shorter ones. */
const SHORT_PAUSES = { firstThrottle: 20, grace: 750, retry: 50, skipFailed: 250 };

/** Shortens the transport's waits until cleanup, for the services and adapters in this process. */
export function shortenWaits(waits: Partial<typeof WAITS_MS> = {}): void {
  const before = { ...WAITS_MS };
  Object.assign(WAITS_MS, SHORT_PAUSES, waits);
  onCleanup(() => Object.assign(WAITS_MS, before));
}
