import { until } from '../../tools/devkit/wait';
import type { Api } from './api';
import type { ModelNode } from './model-node';
import { RpcError } from './rpc-server';

/**
 * Makes the node fail reads of the logs up to a block, which only runs ask for, and of the receipts that could stand in
 * for them. Gives a function that mends it.
 */
export function failPastReads(node: ModelNode, upTo: number, status = 500): () => void {
  node.onCall = ({ method, params: [filter] }, honest) => {
    const readsPastLogs = method === 'eth_getLogs' && Number(filter.fromBlock) <= upTo;
    if (readsPastLogs || method.includes('Receipt')) throw new RpcError(-32000, 'no', status);
    return honest();
  };
  return () => (node.onCall = (_call, honest) => honest());
}

/** The first run that failed. Its retry may have failed too by now. */
export function failedRun(api: Api): Promise<any> {
  return until(async () => (await api.all('sync-runs?status=FAILED')).at(-1));
}

export function nothingUnread(api: Api, chainId = 'model'): Promise<any> {
  return api.chainWhere(chainId, { unread: [], gaps: [] });
}
