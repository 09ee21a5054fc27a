import { encodeFunctionResult, multicall3Abi, pad, slice } from 'viem';
import type { Answer } from '../../../../tools/devkit/api-client';
import { Api } from '../../../support/api';
import { started } from '../../../support/cleanup';
import { FakeBridge } from '../../../support/fake-bridge';
import { MODEL_TOKEN, ModelChain } from '../../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../../support/model-node';
import { PUSH_CHAINS } from '../../../support/push-chain';
import { Receiver } from '../../../support/receiver';
import { Service } from '../../../support/service';
import { WEBHOOK_SECRET } from './ballast';

const MULTICALL = '0xca11bde05977b3631167028862be2a173976ca11';

const ASSETS = {
  T: { contract: MODEL_TOKEN, decimals: 6, large: { from: 1000, confirmations: 6 } },
  ETH: { native: true, decimals: 18 },
};

const ENV = {
  ASSET_SYNC_AUDIT_RETENTION: '365d',
  ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '10ms',
  ASSET_SYNC_WORKER_MAX_IN_FLIGHT_RUNS: '10000',
  // The test wakes the gauges itself.
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1h',
};

/** Plays Multicall3, since a call for each of the ballast's balances would take long. */
const answerBalancesWithOne: ModelNode['onCall'] = ({ method, params: [subject] }, honest) => {
  if (method === 'eth_getCode' && subject === MULTICALL) return '0x01';
  if (method !== 'eth_call' || subject.to !== MULTICALL) return honest();
  const count = Number(slice(subject.data, 36, 68));
  const result = Array.from({ length: count }, () => ({ success: true, returnData: pad('0x01') }));
  return encodeFunctionResult({ abi: multicall3Abi, functionName: 'aggregate3', result });
};

/** Notes the requests that succeed. */
class NotingApi extends Api {
  readonly served = new Set<string>();

  override async request<T = any>(
    method: string,
    path: string,
    body?: unknown,
    headers?: Record<string, string>,
  ): Promise<Answer<T>> {
    const answer = await super.request<T>(method, path, body, headers);
    if (answer.status < 300) this.served.add(`${method} ${path.split('?')[0]}`);
    return answer;
  }
}

export type World = Awaited<ReturnType<typeof startWorld>>;

/** A service with a chain of each kind, and the stand-ins around it. */
export async function startWorld(url: string) {
  const chain = new ModelChain(30);
  const node = await started(new ModelNode(chain).listen());
  node.onCall = answerBalancesWithOne;
  const bridge = await started(new FakeBridge().listen());
  const receiver = await started(new Receiver().listen());
  receiver.webhook = { secret: WEBHOOK_SECRET };
  const chains = {
    model: modelChainConfig([node], { assets: ASSETS }),
    bridge: bridge.chain({ syncEvery: '1h' }),
    ...PUSH_CHAINS,
  };
  const service = await Service.start({ chains, env: ENV, database: { DATABASE_URL: url } });
  const api = new NotingApi(service.url);
  const caughtUp = () =>
    api.chainWhere('model', { scannedHeight: chain.height, confirmedHeight: chain.height - 2, status: 'UP' });
  await caughtUp();
  return { url, service, api, chain, node, bridge, receiver, caughtUp };
}
