import { AddressFilters } from '../../src/modules/accounts';
import { LeaseLostError } from '../../src/platform/jobs';
import { randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import { hideLogs, tellTruth } from '../support/lies';
import { WITH_COIN } from '../support/model-setup';
import { RpcError } from '../support/rpc-server';
import { dump } from './backup';
import { Consumer } from './consumer';
import { EvmWallet } from './payouts/evm-wallet';
import { Payouts } from './payouts/payouts';
import { calmWorld, Faults, Random } from './random';
import { Replica } from './replica';
import { settleByHand } from './settling';
import { Stage } from './stage';

/** Plays one fault that only one defence stands against, and gives the oracle's complaints. */
export type ScriptedFault = () => Promise<string[]>;

/** After 3.5 s a frozen replica's watchdog fails the statement, and the replica can do no more harm. */
const LONGEST_FREEZE_MS = 3000;

export const replicaThawsAfterItsSuccessor: ScriptedFault = async () => {
  const stage = await Stage.set();
  const { chain, oracle } = stage;
  const faults = new Faults(/frozen outside/);
  const start = () => Replica.start(stage.databaseUrl, stage.chains, new Random('frozen'), faults);
  const replicas = [await start(), await start()];
  const api = await stage.serve({ ASSET_SYNC_ROLE: 'api' });
  const wallet = await stage.register(api);

  const overtake = async () => {
    for (const replica of replicas) replica.cancelNextFreeze();
    const { height } = chain;
    chain.mineEmpty(3);
    return until(async () => (await oracle.confirmedHeight()) > height, LONGEST_FREEZE_MS).catch(() => false);
  };
  // On a busy machine the successor may be too late, or a timeout may end the commit. The freeze is then played again.
  await until(async () => {
    const thawed = new Promise<{ isOvertaken: boolean; commit: Promise<void> }>((resolve) => {
      for (const replica of replicas)
        replica.freezeSoon(async (commit) => resolve({ isOvertaken: await overtake(), commit }));
    });
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(2);
    const { isOvertaken, commit } = await thawed;
    const hasMetTheFence = await commit.then(
      () => true,
      (error: unknown) => error instanceof LeaseLostError,
    );
    return isOvertaken && hasMetTheFence;
  });
  await until(() => !replicas.some((replica) => replica.isFrozen));
  await stage.finalize(api);
  // A replica that stops first ends the commit that it has begun.
  for (const { service } of replicas) await service.stop();
  return stage.complaints(api);
};

/** The first endpoint leaves a deposit out of its logs, at least until the deposit's block has been scanned. */
async function hideDeposit(endpoints: number, hidesUntil: 'scanned' | 'final'): Promise<string[]> {
  const stage = await Stage.set(endpoints);
  const { chain, nodes } = stage;
  const service = await stage.serve();
  const wallet = await stage.register(service);
  hideLogs(nodes[0]);
  chain.mine(chain.payment(wallet, 1));
  await stage.caughtUp(service);
  if (hidesUntil === 'scanned') tellTruth(nodes[0]);
  await stage.finalize(service);
  return stage.complaints(service);
}

export const backendLagsAtTheHead: ScriptedFault = () => hideDeposit(1, 'scanned');
export const endpointHidesADeposit: ScriptedFault = () => hideDeposit(3, 'final');

export const catchUpFails: ScriptedFault = async () => {
  const stage = await Stage.set();
  const { chain, nodes } = stage;
  const wallet = randomAddress();
  chain.mine(chain.payment(wallet, 1));
  chain.mineEmpty(2);
  const service = await stage.serve({ ASSET_SYNC_WORKER_MAX_ATTEMPTS: '1' });
  nodes[0].onCall = ({ method }, honest) =>
    method === 'eth_getLogs' ? Promise.reject(new RpcError(-32000, 'forbidden', 403)) : honest();
  await stage.register(service, wallet, 0);
  await until(async () => (await service.all('sync-runs?status=FAILED')).length > 0);
  tellTruth(nodes[0]);
  await until(async () => (await service.sql('SELECT FROM unread_blocks')).length === 0);
  return stage.complaints(service);
};

export const endpointInventsADeposit: ScriptedFault = async () => {
  const stage = await Stage.set(3);
  const { chain, nodes } = stage;
  const service = await stage.serve();
  const transactions = [chain.payment(await stage.register(service), 666)];
  const { hash } = chain.mine();
  nodes[0].view = () =>
    chain.blocks.map((block) => (block.hash === hash ? { ...block, transactions } : block));
  await stage.finalize(service);
  return stage.complaints(service);
};

/** The network has no dialect, and both of its endpoints trace a call that was undone as if it had paid. */
export const tracesShowAnUndonePayment: ScriptedFault = async () => {
  const stage = await Stage.set(2, { ...WITH_COIN, quorum: 2 });
  const { chain } = stage;
  const service = await stage.serve();
  const wallet = await stage.register(service);
  chain.mine(chain.coinPayment(wallet, 1), chain.undonePayment(wallet, 666));
  await stage.finalize(service);
  await until(async () => {
    await settleByHand(service, chain.blocks);
    return (await service.transfers('status=SEEN')).length === 0;
  });
  return stage.complaints(service);
};

export const addressIsRegisteredInMidPage: ScriptedFault = async () => {
  const stage = await Stage.set();
  const { chain, nodes } = stage;
  const service = await stage.serve();
  const api = await stage.serve({ ASSET_SYNC_ROLE: 'api' });
  // Until a replica has read the chain's addresses, it reads blocks with no filter.
  await service.app.get(AddressFilters).newFilter('model');
  const wallet = randomAddress();
  // The first log of a block is never filtered out.
  const { number } = chain.mine(chain.payment(randomAddress(), 1), chain.payment(wallet, 1));
  await stage.caughtUp(service);
  let registering: Promise<unknown> | undefined;
  nodes[0].onCall = async ({ method, params: [filter] }, honest) => {
    if (method === 'eth_getLogs' && Number(filter.fromBlock) <= number)
      await (registering ??= stage.register(api, wallet));
    return honest();
  };
  await stage.finalize(service);
  return stage.complaints(service);
};

export const reorgRemovesAConfirmedDeposit: ScriptedFault = async () => {
  const stage = await Stage.set();
  const { chain } = stage;
  const service = await stage.serve();
  chain.mine(chain.payment(await stage.register(service), 1));
  await stage.finalize(service);
  stage.deadForks.push(chain.rewind(3));
  chain.mineEmpty(3);
  await stage.finalize(service);
  return stage.complaints(service);
};

/** The consumer has credited a deposit that the dump does not have. */
export const databaseIsRestored: ScriptedFault = async () => {
  const stage = await Stage.set();
  const { chain } = stage;
  const first = await stage.serve();
  const wallet = await stage.register(first);
  // A replica that has stopped leaves no lease in the dump to wait for.
  await first.stop();
  const restore = await dump(stage.databaseUrl, stage.db);

  const [lost, consumer] = [await stage.serve(), new Consumer()];
  chain.mine(chain.payment(wallet, 1));
  await stage.finalize(lost);
  await consumer.readFeed(lost);
  await lost.stop();
  await restore();
  return stage.complaints(await stage.serve(), consumer);
};

/** Neither transaction is mined before both senders have their answers. */
export const twoSendersPayOneWithdrawal: ScriptedFault = async () => {
  const stage = await Stage.set();
  const { chain, deadForks, db } = stage;
  const replicas = [await stage.serve(), await stage.serve({ ASSET_SYNC_ROLE: 'api' })];
  const wallet = new EvmWallet(calmWorld(), { chain, deadForks, assets: ['T'] }, 3);
  const payouts = new Payouts(calmWorld(), wallet, db, (index) => replicas[index]!);
  await payouts.race();
  return payouts.finish(false);
};
