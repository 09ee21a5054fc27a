import type { HttpServer } from '../../../tools/devkit/http-server';
import { until } from '../../../tools/devkit/wait';
import { wrongSums } from '../books-oracle';
import { Cluster } from '../cluster';
import { Consumer } from '../consumer';
import { judgedDatabase } from '../judged-database';
import { Operator } from '../operator';
import { Payouts } from '../payouts/payouts';
import { isAtRest, letKeepUp, SETTLE_MS, unrest } from '../progress';
import { Faults, type World, worldOf } from '../random';
import { loseAndRestore, restoresUnder, STEPS_OF_A_RESTORE } from '../restore';
import { Reviewer } from '../reviewer';
import type { Outcome } from '../simulation';
import { checkBalances, checkPostings, checkReconciliation } from './books';
import { startEndpoints } from './endpoints';
import type { Model, ModelBlock } from './model';

const STEPS = 40;
const STEP_PATIENCE_MS = 250;

/**
 * The simulation on a model of Bitcoin, Tron or Solana, with the EVM's replicas, operator, consumer and oracle. It ends
 * at the first check that finds something wrong.
 */
export async function simulateModel<Block extends ModelBlock, Node extends HttpServer>(
  createModel: (world: World) => Model<Block, Node> | Promise<Model<Block, Node>>,
  seed: number,
): Promise<Outcome> {
  const world = worldOf(seed, new Faults());
  const { faults, stream } = world;
  const pace = stream('pace');
  faults.enabled = false;
  const model = await createModel(world);
  const { traffic, truth, wallet } = model;
  const { count, quorum, liar, chains } = await startEndpoints(model.endpoints, world);
  // A catch-up reads its blocks only once. So where a liar hides, every address is registered and enabled all along.
  const mayHide = liar !== undefined && model.liarDoesMoreThanInvent;
  if (mayHide) faults.except('address disabled');

  const { databaseUrl, db, oracle } = await judgedDatabase(truth, !mayHide);
  const cluster = await Cluster.start(world, databaseUrl, chains, 2);
  const { api } = cluster;
  const consumer = await Consumer.subscribe(api, world);
  if (liar) consumer.listeners.push((event) => liar.overhear(event));
  await api().chainWhere('model', { status: 'UP' });
  const operator = new Operator(
    api,
    stream('operator'),
    stream('switches'),
    faults,
    traffic,
    oracle,
    undefined,
  );
  await operator.registerOwn(traffic.ownWallets);
  await operator.registerFirst(mayHide ? traffic.customers.length : 6);
  const reviewer = new Reviewer(api, () => truth.transfersOn(truth.blocks(), true));
  const payouts = wallet && new Payouts(world, wallet, db, cluster.replica);
  consumer.listeners.push((event) => payouts?.hear(event));

  const checkInvariants = async () => [
    ...(await oracle.checkInvariants([truth.blocks(), ...truth.deadForks()])),
    ...(await wrongSums(db)),
    ...((await payouts?.checkInvariants()) ?? []),
  ];
  const checkOutcome = () => oracle.checkOutcome(truth.blocks(), consumer);

  const settle = async (blocks?: number) => {
    traffic.mineEmpty(blocks);
    const rests = async () => {
      await reviewer.work();
      return (
        !cluster.isAnyFrozen && isAtRest(db, truth.blocks(), truth.finalHeight(), model.rewardConfirmations)
      );
    };
    return until(rests, SETTLE_MS).then(
      () => [],
      async () => [await unrest(db)],
    );
  };

  const matureRewards = () => settle(model.rewardConfirmations);

  let broken: string[] = [];
  const play = async (steps: number) => {
    for (let step = 0; step < steps && broken.length === 0; step++) {
      await traffic.step();
      operator.step();
      payouts?.step();
      void reviewer.work();
      cluster.disturb({ freeze: 0.05, crash: 0.03 });
      if (step % 3 === 0) broken = await checkInvariants();
      if (pace.chance(0.8)) await letKeepUp(db, truth.blocks(), STEP_PATIENCE_MS);
    }
  };

  const restores = restoresUnder(seed);
  const restore = async () => {
    await loseAndRestore({ databaseUrl, db, faults, cluster, operator, reviewer, payouts }, play);
    return broken;
  };

  const runFaults = async () => {
    faults.enabled = true;
    if (liar) liar.isLying = true;
    await play(restores ? STEPS - STEPS_OF_A_RESTORE : STEPS);
    faults.enabled = false;
    // Two honest endpoints settle every dispute by themselves. With one, it ends when the liar gives in.
    if (liar) liar.isLying = count > 2;
    await cluster.recover();
    await operator.finish();
    return broken;
  };

  /** Only transfers are safe from a liar. One false block is enough to keep an opening amount unknown. */
  const stopLying = () => {
    if (liar) liar.isLying = false;
    return [];
  };

  /** The manual's way to the funds from before a `fromBlock`. A rescan repairs too, so the outcome is checked before it. */
  const readWholePast = async () => {
    await until(() => api().post('chains/model/rescans', { fromBlock: 0 }));
    return settle(0);
  };

  const wrong = await firstComplaints([
    ...(mayHide ? [() => settle(0)] : []),
    ...(restores ? [restore, settle] : []),
    runFaults,
    () => payouts?.finish(liar !== undefined) ?? [],
    settle,
    () => checkPostings(db, truth.postings(), oracle.registrations),
    stopLying,
    () => (model.tellsOpeningAmounts() ? [] : firstComplaints([matureRewards, checkOutcome, readWholePast])),
    // Before the rewards mature, since by then no node could tell the opening amounts.
    () => checkReconciliation(api(), traffic),
    matureRewards,
    checkOutcome,
    () => checkBalances(api(), truth, [...oracle.registrations.keys()]),
  ]);
  return {
    faults: { endpoints: count, quorum, ...faults.fired },
    wrong: [...new Set([...wrong, ...(await checkInvariants())])],
  };
}

async function firstComplaints(stages: (() => string[] | Promise<string[]>)[]): Promise<string[]> {
  for (const stage of stages) {
    const complaints = await stage();
    if (complaints.length > 0) return complaints;
  }
  return [];
}
