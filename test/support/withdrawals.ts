import { randomUUID } from 'node:crypto';
import { until } from '../../tools/devkit/wait';
import type { Api } from './api';

export interface Owed {
  reference: string;
  to: string;
  asset: string;
  amount: string;
  memo?: string;
}

/** A payment that is owed, under a new reference. */
export const owe = (to: string, asset: string, amount: string, memo?: string): Owed => ({
  reference: `withdrawal ${randomUUID()}`,
  to,
  asset,
  amount,
  memo,
});

/** Tells the service of a transaction, by its signed bytes or by the fields given, and gives the HTTP answer. */
export const offer = (
  api: Api,
  chainId: string,
  raw: string | object,
  withdrawals: Owed[],
  more: object = {},
) =>
  api.request('POST', 'watched-transactions', {
    chainId,
    withdrawals,
    ...(typeof raw === 'string' ? { rawTransaction: raw } : raw),
    ...more,
  });

export async function withdrawalOf(api: Api, { reference }: Owed): Promise<any> {
  return (await api.get(`withdrawals?reference=${encodeURIComponent(reference)}`)).items[0];
}

/** Waits until a withdrawal has these fields. */
export const withdrawalBecomes = (api: Api, owed: Owed, expected: object): Promise<any> =>
  until(async () => {
    const withdrawal = await withdrawalOf(api, owed);
    expect(withdrawal).toMatchObject(expected);
    return withdrawal;
  });

/** The statuses of a withdrawal's events, in order. */
export async function storyOf(api: Api, { reference }: Owed): Promise<string[]> {
  const events = await api.events('withdrawal.');
  return events.filter(({ data }) => data.reference === reference).map(({ data }) => data.status);
}
