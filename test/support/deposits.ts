import { randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import type { Api } from './api';

/** Registers an address under a new account with this role. */
export async function watchAs(
  api: Api,
  role: string,
  chainId: string,
  address: string = randomAddress(),
  more: object = {},
): Promise<any> {
  const { id } = await api.post('accounts', { role });
  return api.post(`accounts/${id}/addresses`, { chainId, address, ...more });
}

/** Waits until the deposits that pass a filter, oldest first, are these and no others. */
export function depositsBecome(api: Api, query: string, expected: object[]): Promise<any[]> {
  return until(async () => {
    const deposits = (await api.all(`deposits?${query}`)).reverse();
    expect(deposits).toMatchObject(expected);
    return deposits;
  });
}

/** The events of a transaction's deposits, in order. */
export async function depositEvents(api: Api, txHash: string): Promise<any[]> {
  return (await api.events('deposit.')).filter(({ data }) => data.txHash === txHash);
}

/** The statuses of those events. */
export async function depositStory(api: Api, txHash: string): Promise<string[]> {
  return (await depositEvents(api, txHash)).map(({ data }) => data.status);
}

/** The consumer's whole rule: for each event id, once, add `rawCredit`. */
export function sumOfCredits(events: any[], accountId?: string): bigint {
  const once = [...new Map(events.map(({ id, data }) => [id, data])).values()];
  return once
    .filter((data) => 'rawCredit' in data && data.accountId === (accountId ?? data.accountId))
    .reduce((sum: bigint, { rawCredit }) => sum + BigInt(rawCredit), 0n);
}
