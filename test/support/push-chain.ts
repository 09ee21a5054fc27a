import type { Api } from './api';
import { bridgeEvent } from './fake-bridge';

/** The cheapest way to make transfers and events. */
export const PUSH_CHAINS = {
  pushed: { provider: 'push', finality: 3, assets: { USDC: { decimals: 6 }, ETH: { decimals: 18 } } },
};

export function pushedEvent(address: string, more: object = {}): object {
  return { chainId: 'pushed', ...bridgeEvent(address, more) };
}

export function push(api: Api, address: string, more: object = {}): Promise<any> {
  return api.post('observed-events', pushedEvent(address, more));
}

/** A report on a deposit of 100 base units. */
export function change(
  status: string,
  blockHash: string | null,
  blockHeight: number,
  more: object = {},
): object {
  const confirmations = status === 'CONFIRMED' ? 3 : 1;
  return { status, blockHash, blockHeight, confirmations, amount: '0.0001', ...more };
}
