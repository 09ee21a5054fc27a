import { randomBytes } from 'node:crypto';
import { until } from '../../tools/devkit/wait';
import type { Api } from './api';
import type { RpcServer } from './rpc-server';

export const someHash = () => `0x${randomBytes(32).toString('hex')}`;

/** Asks the service to watch a transaction, and returns the HTTP answer. */
export const register = (api: Api, txHash: string, chainId = 'model', more: object = {}) =>
  api.request('POST', 'watched-transactions', { chainId, txHash, ...more });

/** Starts a watch. `becomes` waits until it has these fields, and `story` lists its events' statuses. */
export async function startWatch(api: Api, txHash: string, more: object = {}, chainId = 'dev') {
  const { id } = await api.post('watched-transactions', { chainId, txHash, ...more });
  return {
    id,
    becomes: (expected: object, replica = api) => replica.eventually(`watched-transactions/${id}`, expected),
    story: async () =>
      (await api.events('transaction.')).filter(({ data }) => data.id === id).map(({ data }) => data.status),
  };
}

/** Waits for three more look-ups of a hash. Use it before checking that its watch has not changed. */
export async function moreLookUps(node: RpcServer, txHash: string): Promise<void> {
  const count = () =>
    node.calls.filter(({ method, params }) =>
      method === 'eth_getTransactionReceipt' ? params[0] === txHash : params?.hash === txHash,
    ).length;
  const wanted = count() + 3;
  await until(() => count() >= wanted);
}
