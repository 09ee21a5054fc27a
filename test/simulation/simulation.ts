import { Client } from 'pg';
import { until } from '../../tools/devkit/wait';
import { Ledger } from '../../docs/examples/credit-customers';
import { onCleanup } from '../support/cleanup';
import { createDatabase } from '../support/database';
import { MODEL_TOKEN } from '../support/model-chain';
import { modelChainConfig } from '../support/model-node';
import { Receiver } from '../support/receiver';
import { BooksOracle, wrongSums } from './books-oracle';
import { endpointsWithLiar, faultyEndpoints } from './endpoints';
import { LyingNode } from './lying-node';
import { Operator } from './operator';
import { EVM_MODEL, Oracle } from './oracle';
import { Faults, Random } from './random';
import { Replica } from './replica';
import { settleByHand } from './settling';
import { CUSTOMERS, ENDOWMENT, FINALIZED_DEPTH, Traffic } from './traffic';

const STEPS = 70;
const STEP_PATIENCE_MS = 100;
/** A replica keeps to the rate that it has learned from a throttle for up to half of this. */
const SETTLE_MS = 60_000;

export interface Outcome {
  faults: Record<string, number>;
  wrong: string[];
}

/**
 * Runs real replicas on PostgreSQL against a model chain and a model consumer. The seed fixes the chain, the
 * set-up and the odds of each fault. The order in which replicas meet them is up to the machine.
 */
export async function simulate(seed: number): Promise<Outcome> {
  const stream = (name: string) => new Random(`${seed} ${name}`);
  const [setUp, balancer, chaos] = [stream('set-up'), stream('balancer'), stream('chaos')];
  const hasLiar = stream('liar').chance(1 / 3);
  // What is switched off misses the first read, and a liar could then hide it from the second.
  const faults = new Faults(hasLiar ? /^(?!(address|asset) disabled)/ : undefined);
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
  const databaseUrl = (await createDatabase()).DATABASE_URL!;
  const db = new Client(databaseUrl);
  await db.connect();
  onCleanup(() => db.end());
  const oracle = new Oracle(db, !hasLiar, EVM_MODEL);
  await oracle.install();

  const [world, count] = [{ seed, traffic, faults }, setUp.between(1, 3)];
  const nodes = await (hasLiar
    ? endpointsWithLiar(world, finality, db)
    : faultyEndpoints(world, count, () => isPruning));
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

  let launches = 0;
  const launch = () => Replica.start(databaseUrl, chains, stream(`replica ${launches++}`), faults);
  const replicas = await Promise.all(Array.from({ length: setUp.between(2, 3) }, launch));
  const api = () => balancer.pick(replicas).service;

  const ledger = new Ledger({ hotWallet: 'none', gasTank: 'none' });
  const receiver = await until(() => Receiver.register(api()));
  const moods = stream('receiver');
  receiver.onTry = ({ event }) => {
    if (faults.fires('receiver error', moods, 0.15)) return { status: 500 };
    ledger.apply(event);
    return faults.fires('lost acknowledgement', moods, 0.05) ? 'reset' : undefined;
  };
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
  await operator.registerFirst(hasLiar ? CUSTOMERS.length : 4);

  for (const node of nodes) operator.registerInMidPage(node, stream('mid-page'));
  faults.enabled = true;
  isPruning = prunes;
  if (liar) liar.isLying = true;
  const wrong = new Set<string>();

  const books = new BooksOracle(db, traffic);
  // Healing would hide what following has missed, so most seeds reconcile only at the end.
  const reconciling = stream('reconciles').chance(0.25) ? stream('reconciling') : undefined;
  let restarting: Promise<unknown> | undefined;
  const checkInvariants = async () => {
    for (const each of await oracle.checkInvariants([traffic.chain.blocks, ...traffic.deadForks]))
      wrong.add(each);
    for (const each of await wrongSums(db)) wrong.add(each);
  };
  for (let step = 0; step < STEPS; step++) {
    traffic.step();
    operator.step();
    if (reconciling && faults.fires('reconciliation', reconciling, 0.2)) operator.reconcile();
    if (chaos.chance(0.04) && !replicas.some((replica) => replica.isFrozen))
      for (const replica of replicas) replica.freezeSoon();
    if (!restarting && faults.fires('crash', chaos, 0.02)) {
      const victim = chaos.between(0, replicas.length - 1);
      restarting = replicas[victim]!.crash()
        .then(launch)
        .then((replica) => ((replicas[victim] = replica), (restarting = undefined)));
    }
    if (step % 3 === 0) await checkInvariants();
    // Mostly the chain lets the followers keep up, so that a slow machine meets as many states as a fast one.
    const head = traffic.chain.blocks.at(-1)!.hash;
    const hasKeptUp = async () =>
      (await db.query('SELECT FROM chains WHERE scanned_hash = $1', [head])).rowCount === 1;
    if (chaos.chance(0.8)) await until(hasKeptUp, STEP_PATIENCE_MS).catch(() => undefined);
  }

  faults.enabled = false;
  // Two honest endpoints settle every dispute by themselves. With one, it ends when the liar gives in.
  if (liar) liar.isLying = nodes.length > 2;
  await restarting;
  await operator.finish();
  if (prunes) {
    // Archive nodes take over at a restart, since a pruned and a complete node behind one URL cannot be told apart.
    await Promise.all(replicas.map((replica) => replica.crash()));
    isPruning = false;
    replicas.splice(0, replicas.length, await launch(), await launch());
  }
  traffic.chain.mineEmpty(finality);
  let outcome: string[] = [];
  await until(async () => {
    if (!hasDialect) await settleByHand(api(), traffic.chain.blocks);
    const { rows } = await db.query(
      `SELECT FROM chains WHERE confirmed_hash = $1 AND NOT EXISTS (SELECT FROM sync_runs WHERE finished_at IS NULL)
       AND NOT EXISTS (SELECT FROM unread_blocks) AND NOT EXISTS (SELECT FROM transfers WHERE hold IS NOT NULL)
       AND (SELECT fanned_out_seq FROM webhooks) = (SELECT max(seq) FROM events) AND NOT EXISTS (SELECT FROM deliveries WHERE status <> 'DELIVERED')`,
      [traffic.chain.blocks.at(-finality)!.hash],
    );
    outcome = rows.length > 0 ? await oracle.checkOutcome(traffic.chain.blocks, ledger) : [await unrest(db)];
    return rows.length > 0 && !replicas.some((replica) => replica.isFrozen);
  }, SETTLE_MS).catch(() => undefined);
  if (outcome.length === 0) {
    // Only one endpoint is asked for fees, so a liar can hide one until a reconciliation.
    if (!hasLiar) outcome.push(...(await books.checkFees(oracle.registrations)));
    outcome.push(...(await books.checkAgainstChain(api(), finality)));
  }
  await checkInvariants();
  return {
    faults: faults.fired,
    wrong: [...wrong, ...outcome, ...(receiver.badSignatures > 0 ? ['a signature was wrong'] : [])],
  };
}

/** Says what a service that has not come to rest is still at. */
export async function unrest(db: Client): Promise<string> {
  const { rows } = await db.query(
    `SELECT (SELECT json_agg(c) FROM (SELECT status, last_error, scanned_height, confirmed_height FROM chains) c) AS chain,
            (SELECT json_agg(u) FROM unread_blocks u) AS unread,
            (SELECT json_agg(t) FROM (SELECT hold, block_height, tx_hash FROM transfers WHERE hold IS NOT NULL) t) AS held,
            (SELECT json_agg(r) FROM (SELECT status, purpose, last_error FROM sync_runs WHERE finished_at IS NULL) r) AS runs`,
  );
  return `the service did not come to rest: ${JSON.stringify(rows[0])}`;
}
