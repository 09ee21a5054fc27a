const MAX_WAIT_MS = 24 * 60 * 60 * 1000;

/** Reads a Retry-After header, in seconds or as a date, into a wait of a second to a day. */
export function parseRetryAfter(header: string | string[] | undefined): number | undefined {
  if (typeof header !== 'string') return undefined;
  const waitMs = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.min(Math.max(waitMs, 1000), MAX_WAIT_MS);
}
