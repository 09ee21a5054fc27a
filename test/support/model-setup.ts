import { randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import { started } from './cleanup';
import { MODEL_TOKEN, ModelChain } from './model-chain';
import { modelChainConfig, ModelNode } from './model-node';
import type { RpcServer } from './rpc-server';
import { Service, type ServiceOptions } from './service';

export const WITH_COIN = {
  assets: { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } },
};

interface Options extends ServiceOptions {
  height?: number;
  endpoints?: number;
  chain?: object;
}

/** A service that follows a model chain as `model`, and watches one address on it. */
export async function followModel({ height = 20, endpoints = 1, chain: more, ...options }: Options = {}) {
  const chain = new ModelChain(height);
  const nodes = await Promise.all(
    Array.from({ length: endpoints }, () => started(new ModelNode(chain).listen())),
  );
  const service = await Service.start({ chains: { model: modelChainConfig(nodes, more) }, ...options });
  await service.chainWhere('model', { scannedHeight: height });
  const wallet = randomAddress();
  const address = await service.watch('model', wallet);
  const caughtUp = (api = service) =>
    api.chainWhere('model', { scannedHeight: chain.height, confirmedHeight: chain.height - 2, status: 'UP' });
  return { chain, nodes, node: nodes[0]!, service, wallet, address, caughtUp };
}

/** Like `followModel`, with the token added through the API, which can therefore change it. */
export async function followModelWithAddedToken() {
  const assets = { OTHER: { contract: randomAddress(), decimals: 6 } };
  const model = await followModel({ chain: { assets } });
  await model.service.post('chains/model/assets', { symbol: 'T', contract: MODEL_TOKEN, decimals: 6 });
  return model;
}

/** Waits until the follower has asked this node for its head a few more times, and so has had its chance to act. */
export async function morePolls(node: RpcServer, count = 3): Promise<void> {
  const polls = () => node.callsTo('eth_getBlockByNumber').filter(([tag]) => tag === 'latest').length;
  const wanted = polls() + count;
  await until(() => polls() >= wanted);
}
