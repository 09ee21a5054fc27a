import { until } from '../../tools/devkit/wait';
import type { Api } from './api';

/** Waits for a reconciliation to end. `grow` makes the chain confirm the block that it has read at. */
export async function reconciled(api: Api, id: string, grow: () => unknown): Promise<any> {
  let grownFor: unknown;
  return until(async () => {
    const reconciliation = await api.get(`reconciliations/${id}`);
    const { blockHeight, finishedAt } = reconciliation;
    if (!finishedAt && blockHeight !== null && blockHeight !== grownFor) {
      grownFor = blockHeight;
      await grow();
    }
    expect(reconciliation).toMatchObject({ finishedAt: expect.any(String) });
    return reconciliation;
  }, 60_000);
}

export async function reconcile(
  api: Api,
  chainId: string,
  grow: () => unknown = () => undefined,
): Promise<any> {
  return reconciled(api, (await api.post(`chains/${chainId}/reconciliations`, {})).id, grow);
}

/** By address and asset, as `0x… T`. */
export async function rawBalances(api: Api, query = ''): Promise<Record<string, bigint>> {
  const balances = await api.all(`balances?${query}`);
  return Object.fromEntries(
    balances.map(({ address, asset, rawAmount }) => [`${address} ${asset}`, BigInt(rawAmount)]),
  );
}

export function differencesOf(api: Api, { id }: { id: string }): Promise<any[]> {
  return api.all(`reconciliations/${id}/differences`);
}

/** Of the transfers that were announced as confirmed, in order. */
export async function confirmedAmounts(api: Api): Promise<string[]> {
  return (await api.events('transfer.confirmed')).map(({ data }) => data.rawAmount);
}
