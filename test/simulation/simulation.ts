import { until } from '../../tools/devkit/wait';
import { MODEL_TOKEN } from '../support/model-chain';
import { modelChainConfig } from '../support/model-node';
import { BooksOracle, wrongSums } from './books-oracle';
import { Cluster } from './cluster';
import { Consumer } from './consumer';
import { endpointsWithLiar, faultyEndpoints } from './endpoints';
import { EVM_MODEL } from './evm-truth';
import { judgedDatabase } from './judged-database';
import { LyingNode } from './lying-node';
import { Operator } from './operator';
import { EvmWallet } from './payouts/evm-wallet';
import { Payouts } from './payouts/payouts';
import { isAtRest, letKeepUp, SETTLE_MS, unrest } from './progress';
import { Faults, worldOf } from './random';
import { loseAndRestore, restoresUnder, STEPS_OF_A_RESTORE } from './restore';
import { Reviewer } from './reviewer';
import { settleByHand } from './settling';
import { CUSTOMERS, ENDOWMENT, FINALIZED_DEPTH, GAS_WALLET, Traffic, TREASURY } from './traffic';

const STEPS = 70;
const STEP_PATIENCE_MS = 100;

export interface Outcome {
  faults: Record<string, number>;
  wrong: string[];
}

/**
 * Runs real replicas on PostgreSQL against a model chain and a model consumer. The seed fixes the chain, the
 * set-up and the odds of each fault. The order in which replicas meet them is up to the machine.
 */
export async function simulate(seed: number): Promise<Outcome> {
  const world = worldOf(seed, new Faults());
  const { faults, stream } = world;
  const [setUp, pace] = [stream('set-up'), stream('pace')];
  const hasLiar = stream('liar').chance(1 / 3);
  // What is switched off misses the first read, and a liar could then hide it from the second.
  if (hasLiar) faults.except('address disabled', 'asset disabled');
  faults.enabled = false;

  const [withCoin, hasFinalized, finality] = [setUp.chance(0.3), setUp.chance(0.5), setUp.between(1, 6)];
  // A chain is pruned only if it is long enough for that to bite.
  const prunes = !hasLiar && stream('pruning').chance(0.25);
  let isPruning = false;
  const hasDialect = !withCoin || stream('dialect').chance(0.5);
  const traffic = new Traffic(
    stream('traffic'),
    faults,
    withCoin ? ['T', 'ETH'] : ['T'],
    hasFinalized,
    prunes ? 110 : 50,
    stream('senders'),
    hasDialect ? undefined : stream('undone calls'),
  );
  const { databaseUrl, db, oracle } = await judgedDatabase(EVM_MODEL, !hasLiar);

  const count = setUp.between(1, 3);
  const nodes = await (hasLiar
    ? endpointsWithLiar({ seed, traffic, faults }, finality, db)
    : faultyEndpoints({ seed, traffic, faults }, count, () => isPruning));
  for (const node of nodes)
    Object.assign(node, { finalizedDepth: hasFinalized ? FINALIZED_DEPTH : null, endowment: ENDOWMENT });
  const liar = nodes.find((node) => node instanceof LyingNode);

  const T = { contract: MODEL_TOKEN, decimals: 6 };
  const ETH = { native: true, decimals: 18 };
  // With two assets, one is listed through the API, so that it can be switched off and on.
  const [inFile, throughApi] = !withCoin
    ? [{ T }]
    : stream('assets').chance(0.5)
      ? [{ T }, { symbol: 'ETH', ...ETH }]
      : [{ ETH }, { symbol: 'T', ...T }];
  const indexedTokens = stream('indexed').chance(0.5) ? [MODEL_TOKEN] : [];
  const dialect = hasDialect ? 'ethereum' : undefined;
  const chains = {
    model: modelChainConfig(nodes, {
      finality,
      assets: inFile,
      indexedTokens,
      dialect,
      pollInterval: '25ms',
    }),
  };

  const cluster = await Cluster.start(world, databaseUrl, chains, setUp.between(2, 3));
  const { api } = cluster;
  const consumer = await Consumer.subscribe(api, world);
  await api().chainWhere('model', { status: 'UP' });

  if (throughApi) {
    await until(
      async () =>
        (await api().request('POST', 'chains/model/assets', { ...throughApi, fromBlock: 0 })).status < 500,
    );
  }
  const operator = new Operator(
    api,
    stream('operator'),
    stream('switches'),
    faults,
    traffic,
    oracle,
    throughApi?.symbol,
  );
  const wallet = new EvmWallet(world, traffic, finality);
  traffic.pool = wallet.pool;
  await operator.registerOwn({ HOUSE: [TREASURY, ...wallet.addresses], GAS: [GAS_WALLET] });
  await operator.registerFirst(hasLiar ? CUSTOMERS.length : 4);
  const reviewer = new Reviewer(api, () => EVM_MODEL.transfersOn(traffic.chain.blocks, true));
  const payouts = new Payouts(world, wallet, db, cluster.replica);
  consumer.listeners.push((event) => payouts.hear(event));

  for (const node of nodes) operator.registerInMidPage(node, stream('mid-page'));
  const wrong = new Set<string>();

  const books = new BooksOracle(db, traffic);
  // Healing would hide what following has missed, so most seeds reconcile only at the end.
  const reconciling = stream('reconciles').chance(0.25) ? stream('reconciling') : undefined;
  const checkInvariants = async () => {
    for (const each of await oracle.checkInvariants([traffic.chain.blocks, ...traffic.deadForks]))
      wrong.add(each);
    for (const each of [...(await wrongSums(db)), ...(await payouts.checkInvariants())]) wrong.add(each);
  };
  const play = async (steps: number) => {
    for (let step = 0; step < steps; step++) {
      traffic.step();
      operator.step();
      payouts.step();
      void reviewer.work();
      if (reconciling && faults.fires('reconciliation', reconciling, 0.2)) operator.reconcile();
      cluster.disturb({ freeze: 0.04, crash: 0.02 });
      if (step % 3 === 0) await checkInvariants();
      if (pace.chance(0.8)) await letKeepUp(db, traffic.chain.blocks, STEP_PATIENCE_MS);
    }
  };
  const settle = async () => {
    traffic.chain.mineEmpty(finality);
    const rests = async () => {
      if (!hasDialect) await settleByHand(api(), traffic.chain.blocks);
      await reviewer.work();
      const { blocks, height } = traffic.chain;
      return !cluster.isAnyFrozen && isAtRest(db, blocks, height - finality + 1);
    };
    return until(rests, SETTLE_MS).then(
      () => oracle.checkOutcome(traffic.chain.blocks, consumer),
      async () => [await unrest(db)],
    );
  };

  const restores = restoresUnder(seed);
  if (restores) {
    await loseAndRestore({ databaseUrl, db, faults, cluster, operator, reviewer, payouts }, play);
    for (const each of await settle()) wrong.add(`after the restore, ${each}`);
  }
  faults.enabled = true;
  isPruning = prunes;
  if (liar) liar.isLying = true;
  await play(restores ? STEPS - STEPS_OF_A_RESTORE : STEPS);

  faults.enabled = false;
  // Two honest endpoints settle every dispute by themselves. With one, it ends when the liar gives in.
  if (liar) liar.isLying = nodes.length > 2;
  await cluster.recover();
  await operator.finish();
  // Archive nodes take over at a restart, since a pruned and a complete node behind one URL cannot be told apart.
  if (prunes) await cluster.restartAfter(() => (isPruning = false));
  for (const each of await payouts.finish(hasLiar)) wrong.add(each);
  const outcome = await settle();
  if (outcome.length === 0) {
    // Only one endpoint is asked for fees, so a liar can hide one until a reconciliation.
    if (!hasLiar) outcome.push(...(await books.checkFees(oracle.registrations)));
    outcome.push(...(await books.checkAgainstChain(api(), finality)));
  }
  await checkInvariants();
  return { faults: faults.fired, wrong: [...wrong, ...outcome] };
}
