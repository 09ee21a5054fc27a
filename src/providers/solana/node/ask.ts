import type { Call } from '../../call';

export type Ask = (method: string, params: unknown[], call: Call) => Promise<unknown>;
