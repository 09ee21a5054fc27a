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

/** The sum of each asset that an account was credited, by that rule. */
export function creditsByAsset(events: any[], accountId: string): Record<string, bigint> {
  const own = events.filter(({ data }) => data.accountId === accountId && 'rawCredit' in data);
  const sumOf = (asset: string) => sumOfCredits(own.filter(({ data }) => data.asset === asset));
  return Object.fromEntries(own.map(({ data: { asset } }) => [asset, sumOf(asset)]));
}

/** What became of all that a transaction brought to our addresses: a deposit's reason or status, or else a purpose. */
export async function outcomesOf(api: Api, txHash: string): Promise<string> {
  const [transfers, deposits] = await Promise.all(
    ['transfers', 'deposits'].map((list) => api.all(`${list}?txHash=${txHash}`)),
  );
  return transfers!
    .filter(({ direction }) => direction !== 'OUTBOUND')
    .map((transfer) => {
      const deposit = deposits!.find(({ transferId }) => transferId === transfer.id);
      const { amount, asset } = deposit ?? transfer;
      return `${amount} ${asset} ${deposit ? (deposit.reason ?? deposit.status) : transfer.purpose}`;
    })
    .sort()
    .join(', ');
}

/** `send` puts a transaction on the chain, and gives its hash. `outcomes` are as `outcomesOf` gives them. */
export type Case = [name: string, send: () => string | Promise<string>, outcomes: string];

/** Makes a test of each case. All are sent first, so that `settle` waits for the service only once. */
export function testCases(cases: Case[], settle: () => Promise<Api>): void {
  const hashes = new Map<string, string>();
  let api: Api;
  beforeAll(async () => {
    for (const [name, send] of cases) hashes.set(name, await send());
    api = await settle();
  });
  it.each(cases)('%s', async (name, _send, outcomes) => {
    expect(await outcomesOf(api, hashes.get(name)!)).toBe(outcomes);
  });
}
