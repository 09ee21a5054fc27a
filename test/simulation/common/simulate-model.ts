import { Client } from 'pg';
import { Ledger } from '../../../docs/examples/credit-customers';
import type { HttpServer } from '../../../tools/devkit/http-server';
import { until } from '../../../tools/devkit/wait';
import { onCleanup } from '../../support/cleanup';
import { createDatabase } from '../../support/database';
import { Receiver } from '../../support/receiver';
import { wrongSums } from '../books-oracle';
import { Operator } from '../operator';
import { Oracle } from '../oracle';
import { Faults, Random } from '../random';
import { Replica } from '../replica';
import { type Outcome, unrest } from '../simulation';
import { checkBalances, checkPostings, checkReconciliation } from './books';
import { startEndpoints } from './endpoints';
import type { Model, ModelBlock, World } from './model';

const STEPS = 40;
/** Mostly the chain lets the followers keep up, so that a slow machine meets as many states as a fast one. */
const STEP_PATIENCE_MS = 250;
const SETTLE_MS = 60_000;

const HAS_SCANNED = 'SELECT FROM chains WHERE scanned_height = $1 AND scanned_hash IS NOT DISTINCT FROM $2';
/** `$3` is the confirmations that a reward waits for. */
const IS_AT_REST = `SELECT FROM chains WHERE confirmed_height = $1 AND confirmed_hash IS NOT DISTINCT FROM $2
  AND NOT EXISTS (SELECT FROM sync_runs WHERE finished_at IS NULL) AND NOT EXISTS (SELECT FROM unread_blocks)
  AND NOT EXISTS (SELECT FROM transfers WHERE hold IS NOT NULL
    AND (hold <> 'AWAITING_CONFIRMATIONS' OR block_height + $3 <= head_height + 1))
  AND (SELECT fanned_out_seq FROM webhooks) = (SELECT coalesce(max(seq), 0) FROM events)
  AND NOT EXISTS (SELECT FROM deliveries WHERE status <> 'DELIVERED')`;

/**
 * The simulation on a model of Bitcoin, Tron or Solana, with the EVM's replicas, operator, consumer and oracle. It ends
 * at the first check that finds something wrong.
 */
export async function simulateModel<Block extends ModelBlock, Node extends HttpServer>(
  createModel: (world: World) => Model<Block, Node> | Promise<Model<Block, Node>>,
  seed: number,
  faults = new Faults(),
): Promise<Outcome> {
  const stream = (name: string) => new Random(`${seed} ${name}`);
  const [balancer, chaos, moods] = [stream('balancer'), stream('chaos'), stream('receiver')];
  faults.enabled = false;
  const model = await createModel({ faults, stream });
  const { traffic, truth } = model;
  const { count, quorum, liar, chains } = await startEndpoints(model.endpoints, { faults, stream });
  // A catch-up reads its blocks only once. So where a liar hides, every address is registered and enabled all along.
  const mayHide = liar !== undefined && model.liarDoesMoreThanInvent;
  if (mayHide) faults.except('address disabled');

  const databaseUrl = (await createDatabase()).DATABASE_URL!;
  const db = new Client(databaseUrl);
  await db.connect();
  onCleanup(() => db.end());
  const oracle = new Oracle(db, !mayHide, truth);
  await oracle.install();

  let launches = 0;
  const launch = () => Replica.start(databaseUrl, chains, stream(`replica ${launches++}`), faults);
  const replicas = await Promise.all([launch(), launch()]);
  const api = () => balancer.pick(replicas).service;
  const isAnyFrozen = () => replicas.some(({ isFrozen }) => isFrozen);

  const ledger = new Ledger({ hotWallet: 'none', gasTank: 'none' });
  const receiver = await until(() => Receiver.register(api()));
  receiver.onTry = ({ event }) => {
    if (event.type.startsWith('transfer.')) liar?.overhear(event.data);
    if (faults.fires('receiver error', moods, 0.15)) return { status: 500 };
    ledger.apply(event);
    return faults.fires('lost acknowledgement', moods, 0.05) ? 'reset' : undefined;
  };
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
  await operator.registerFirst(mayHide ? traffic.customers.length : 6);

  const holdsAt = async (sql: string, height: number, ...more: unknown[]) =>
    (await db.query(sql, [height, truth.blocks()[height]!.hash, ...more])).rowCount === 1;
  const checkInvariants = async () => [
    ...(await oracle.checkInvariants([truth.blocks(), ...truth.deadForks()])),
    ...(await wrongSums(db)),
  ];
  const checkOutcome = () => oracle.checkOutcome(truth.blocks(), ledger);

  const settle = async (blocks?: number) => {
    traffic.mineEmpty(blocks);
    const isAtRest = async () =>
      !isAnyFrozen() && holdsAt(IS_AT_REST, truth.finalHeight(), model.rewardConfirmations);
    return until(isAtRest, SETTLE_MS).then(
      () => [],
      async () => [await unrest(db)],
    );
  };

  const runFaults = async () => {
    faults.enabled = true;
    if (liar) liar.isLying = true;
    let wrong: string[] = [];
    for (let step = 0; step < STEPS && wrong.length === 0; step++) {
      await traffic.step();
      operator.step();
      if (chaos.chance(0.05) && !isAnyFrozen()) for (const replica of replicas) replica.freezeSoon();
      if (faults.fires('crash', chaos, 0.03)) {
        const victim = chaos.between(0, replicas.length - 1);
        replicas[victim] = await replicas[victim]!.crash().then(launch);
      }
      if (step % 3 === 0) wrong = await checkInvariants();
      const hasKeptUp = () => holdsAt(HAS_SCANNED, traffic.chain.height);
      if (chaos.chance(0.8)) await until(hasKeptUp, STEP_PATIENCE_MS).catch(() => undefined);
    }
    faults.enabled = false;
    // Two honest endpoints settle every dispute by themselves. With one, it ends when the liar gives in.
    if (liar) liar.isLying = count > 2;
    await operator.finish();
    return wrong;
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
    runFaults,
    settle,
    () => checkPostings(db, truth.postings(), oracle.registrations),
    stopLying,
    ...(model.tellsOpeningAmounts ? [] : [checkOutcome, readWholePast]),
    // Before the rewards mature, since by then no node could tell the opening amounts.
    () => checkReconciliation(api(), traffic),
    () => settle(model.rewardConfirmations),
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
