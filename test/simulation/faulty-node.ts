import { ModelNode } from '../support/model-node';
import { RpcError } from '../support/rpc-server';
import type { Faults, Random } from './random';
import type { Traffic } from './traffic';

/** An endpoint with a load balancer's bad habits. The seed picks how bad each is. */
export function faultyNode(traffic: Traffic, random: Random, faults: Faults): ModelNode {
  const { chain, deadForks } = traffic;
  const node = new ModelNode(chain);
  const rate = (most: number) => random.pick([0, most / 3, most]);
  const [lagging, onDeadFork, failing, throttling] = [rate(0.3), rate(0.2), rate(0.03), rate(0.01)];
  const refusing = rate(0.02);
  const maxBlocks = random.pick([Infinity, 10, 3]);
  const takesBatches = random.chance(0.8);
  node.timestampsInLogs = random.chance(0.5);

  node.view = ({ method }) => {
    // Logs are where a backend's lag does harm unseen, so they meet it most.
    const weight = method === 'eth_getLogs' ? 1 : 0.05;
    if (faults.fires('lagging backend', random, lagging * weight))
      return chain.blocks.slice(0, -random.between(1, 8));
    if (
      method === 'eth_getLogs' &&
      deadForks.length > 0 &&
      faults.fires('backend on a dead fork', random, onDeadFork)
    )
      return deadForks.at(-1)!;
    return chain.blocks;
  };
  node.onRequest = ({ body }) => {
    if (!takesBatches && body.startsWith('['))
      return { body: { jsonrpc: '2.0', id: null, error: { code: -32600, message: 'no batches' } } };
    if (faults.fires('node error', random, failing))
      return random.pick([{ status: 503 }, { body: '<html>' }, 'reset'] as const);
    if (faults.fires('403', random, refusing)) return { status: 403 };
    if (faults.fires('429 with Retry-After', random, throttling / 3))
      return { status: 429, headers: { 'retry-after': '1' } };
    return faults.fires('429', random, throttling) ? { status: 429 } : undefined;
  };
  node.onCall = ({ method, params: [filter] }, honest) => {
    const isTooWide =
      method === 'eth_getLogs' && Number(filter.toBlock) - Number(filter.fromBlock) >= maxBlocks;
    if (isTooWide && faults.fires('range refused', random, 1))
      throw new RpcError(-32005, 'query is too wide');
    return honest();
  };
  node.onBatch = (replies) => replies.reverse();
  return node;
}

/** Deeper than any client's least retention, also for a backend that lags. */
const KEPT_RECEIPTS = 75;
/** The model chain can grow by dozens of blocks at once, which no real pruner has to follow. */
const PRUNER_LAG_MS = 2000;

/**
 * Gives the node a stock client's limits. Outsized blocks stay so for good. The state window ends with the faults, as
 * if an archive node had come up at the same URL.
 */
export function limitNode(
  node: ModelNode,
  { chain }: Traffic,
  random: Random,
  faults: Faults,
  isPruning: () => boolean,
): void {
  const stateWindow = random.pick([Infinity, Infinity, 12]);
  if (random.chance(0.25)) Object.assign(node, { maxLogs: 4, maxTracedTransactions: 2 });
  const heights: { height: number; at: number }[] = [];
  const { onCall } = node;
  node.onCall = async (call, honest) => {
    heights.push({ height: chain.height, at: Date.now() });
    while (Date.now() - (heights[1]?.at ?? Infinity) > PRUNER_LAG_MS) heights.shift();
    node.prunedBelow = isPruning() ? heights[0]!.height - KEPT_RECEIPTS : 0;
    node.stateWindow = faults.enabled ? stateWindow : Infinity;
    if (Number(call.params[0]?.fromBlock) < node.prunedBelow) faults.fires('pruned history', random, 1);
    try {
      return await onCall(call, honest);
    } catch (error) {
      const { message } = error as Error;
      if (message.includes('historical state')) faults.fires('state window', random, 1);
      if (/more than|too large/.test(message)) faults.fires('outsized answer', random, 1);
      throw error;
    }
  };
}
