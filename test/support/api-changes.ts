import { randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import type { Api } from './api';
import { started } from './cleanup';
import { FakeBridge } from './fake-bridge';
import { ModelChain } from './model-chain';
import { modelChainConfig, ModelNode } from './model-node';
import { push, PUSH_CHAINS, pushedEvent } from './push-chain';
import { Receiver } from './receiver';
import { reconcile } from './reconciling';
import { ServiceProcess } from './service';

/** One request that changes something. `target` fills the route's parameter, if it has one. */
export interface Change {
  target?: string;
  body?: object;
  headers?: Record<string, string>;
  /** Some of what its entry says. */
  entry?: object;
}

/** A service on which every route that changes something can succeed. `plantedSecret` goes into its providers' URLs. */
export async function startForChanges(plantedSecret: string) {
  // Long enough for a fork below every kept hash.
  const chain = new ModelChain(400);
  const node = await started(new ModelNode(chain).listen());
  const bridge = await started(new FakeBridge().listen());
  bridge.onRequest = () => 'hang';
  const service = await ServiceProcess.start({
    chains: {
      model: modelChainConfig([{ url: `${node.url}/${plantedSecret}` }]),
      silent: bridge.chain(),
      spare: PUSH_CHAINS.pushed,
      ...PUSH_CHAINS,
    },
    env: { ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '20ms' },
  });
  await service.chainWhere('model', { scannedHeight: chain.height });

  /** The bridge never answers, so a run of this address does not end. */
  const silentAddress = () => service.watch('silent', randomAddress());

  async function halt(): Promise<void> {
    chain.rewind(300);
    chain.mineEmpty(301);
    await service.chainWhere('model', { status: 'HALTED' });
  }
  /** Gives the id of a reconciliation in which one balance differs. */
  async function differing(): Promise<string> {
    await service.watch('model', randomAddress());
    chain.mineEmpty(10);
    Object.assign(node, { endowment: 5n, stateWindow: 5 });
    return (await reconcile(service, 'model', () => chain.mineEmpty(2))).id;
  }

  /** A final deposit that came before its address's `fromBlock`. */
  async function earlyDeposit(): Promise<{ txHash: string; addressId: string }> {
    const { id, address } = await service.watch('model', randomAddress(), { fromBlock: 5000 });
    const { number, transactions } = chain.mine(chain.payment(address, 1));
    chain.mineEmpty(2);
    await service.chainWhere('model', { confirmedHeight: number });
    return { txHash: transactions[0]!.hash, addressId: id };
  }

  /** Gives the id of a transfer that is held, since the node has no receipt for it. */
  async function heldDeposit(): Promise<string> {
    const { address } = await service.watch('model', randomAddress());
    const payment = chain.payment(address, 1);
    const hashes = [payment.hash, chain.mine(payment).hash];
    node.onCall = ({ method, params }, honest) =>
      method.includes('Receipt') && hashes.includes(params[0]) ? null : honest();
    chain.mineEmpty(2);
    return (await service.transfersBecome([{ txHash: payment.hash }], 'hold=AWAITING_QUORUM'))[0].id;
  }
  return { service, silentAddress, halt, differing, earlyDeposit, heldDeposit };
}

/** The body of a report that makes a new transfer. */
export async function newReport(api: Api): Promise<object> {
  return pushedEvent((await api.watch('pushed', randomAddress())).address);
}

/** Gives the id of a delivery that has used up its tries. */
export async function deadDelivery(api: Api): Promise<string> {
  const receiver = await Receiver.register(api);
  receiver.onTry = () => ({ status: 500 });
  await push(api, (await api.watch('pushed', randomAddress())).address);
  const dead = await until(
    async () => (await api.all(`webhooks/${receiver.webhook.id}/deliveries?status=DEAD`))[0],
  );
  return dead.id;
}
