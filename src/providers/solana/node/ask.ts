import type { Call } from '../../call';

/** One JSON-RPC call to an endpoint. */
export type Ask = (method: string, params: unknown[], call: Call) => Promise<unknown>;
