import { hash } from 'node:crypto';
import type { ChainConfig } from './chain-config';

/** Stands for the number of an endpoint that is not known, or not in `rpc` any more. */
export const UNKNOWN_ENDPOINT = 0;

/**
 * Names an endpoint in the database, where its number would go stale when `rpc` changes. The id is only 28 bits of the
 * URL's hash, so it cannot reveal a key in the URL.
 */
export function endpointId({ rpc }: ChainConfig, endpoint: number): number {
  return parseInt(hash('sha256', rpc[endpoint - 1] ?? '', 'hex').slice(0, 7), 16);
}

/** Turns stored ids into today's numbers. */
export function endpointNumbers(config: ChainConfig): (id: number | null) => number {
  const ids = config.rpc.map((_url, index) => endpointId(config, index + 1));
  return (id) => (id !== null && ids.includes(id) ? ids.indexOf(id) + 1 : UNKNOWN_ENDPOINT);
}
