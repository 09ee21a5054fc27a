import { randomBytes } from 'node:crypto';
import type { Api } from './api';

export const someHash = () => `0x${randomBytes(32).toString('hex')}`;

/** Asks the service to watch a transaction, and returns the HTTP answer. */
export const register = (api: Api, txHash: string, chainId = 'model') =>
  api.request('POST', 'watched-transactions', { chainId, txHash });
