import { Client } from 'pg';
import { Ledger } from '../../../docs/examples/credit-customers';
import { until } from '../../../tools/devkit/wait';
import { onCleanup } from '../../support/cleanup';
import { createDatabase } from '../../support/database';
import { Receiver } from '../../support/receiver';
import { wrongSums } from '../books-oracle';
import { Operator } from '../operator';
import { Oracle } from '../oracle';
import { Faults, Random } from '../random';
import { Replica } from '../replica';
import type { Outcome } from '../simulation';
import { checkBalances, checkFees, checkReconciliation } from './books';
import { coinEndpoints } from './endpoints';
import { coinTransfersOn } from './expected';
import { CoinTraffic } from './traffic';

const STEPS = 40;
const STEP_PATIENCE_MS = 100;
const SETTLE_MS = 60_000;
const REWARD_CONFIRMATIONS = 100;

const IS_AT_REST = `SELECT FROM chains WHERE confirmed_hash = $1
  AND NOT EXISTS (SELECT FROM sync_runs WHERE finished_at IS NULL) AND NOT EXISTS (SELECT FROM unread_blocks)
  AND NOT EXISTS (SELECT FROM transfers WHERE hold IS NOT NULL
    AND (hold <> 'AWAITING_CONFIRMATIONS' OR block_height + ${REWARD_CONFIRMATIONS} <= head_height + 1))
  AND (SELECT fanned_out_seq FROM webhooks) = (SELECT max(seq) FROM events)
  AND NOT EXISTS (SELECT FROM deliveries WHERE status <> 'DELIVERED')`;

/** The simulation on a chain of unspent outputs. It has the same replicas, operator, consumer and oracle. */
export async function simulateBitcoin(seed: number): Promise<Outcome> {
  const stream = (name: string) => new Random(`${seed} ${name}`);
  const [setUp, balancer, chaos, moods] = [
    stream('set-up'),
    stream('balancer'),
    stream('chaos'),
    stream('receiver'),
  ];
  const faults = new Faults();
  faults.enabled = false;
  const finality = setUp.between(1, 6);
  const traffic = new CoinTraffic(stream('traffic'), faults);
  const { chain } = traffic;

  const databaseUrl = (await createDatabase()).DATABASE_URL!;
  const db = new Client(databaseUrl);
  await db.connect();
  onCleanup(() => db.end());
  const oracle = new Oracle(db, true, { assets: ['BTC'], transfersOn: coinTransfersOn });
  await oracle.install();

  const nodes = await coinEndpoints(seed, traffic, faults);
  const chains = {
    model: nodes[0]!.chain({ rpc: nodes.map(({ url }) => url), finality, pollInterval: '20ms' }),
  };
  let launches = 0;
  const launch = () => Replica.start(databaseUrl, chains, stream(`replica ${launches++}`), faults);
  const replicas = await Promise.all([launch(), launch()]);
  const api = () => balancer.pick(replicas).service;

  const ledger = new Ledger({ hotWallet: 'none', gasTank: 'none' });
  const receiver = await until(() => Receiver.register(api()));
  receiver.onTry = ({ event }) => {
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
  await operator.registerFirst(6);

  const wrong = new Set<string>();
  const note = (complaints: string[]) => complaints.forEach((each) => wrong.add(each));
  const checkInvariants = async () => {
    note(await oracle.checkInvariants([chain.blocks, ...traffic.deadForks]));
    note(await wrongSums(db));
  };
  const holds = async (sql: string, hash: string) => (await db.query(sql, [hash])).rowCount === 1;

  faults.enabled = true;
  for (let step = 0; step < STEPS; step++) {
    traffic.step();
    operator.step();
    if (chaos.chance(0.05) && !replicas.some(({ isFrozen }) => isFrozen))
      for (const replica of replicas) replica.freezeSoon();
    if (faults.fires('crash', chaos, 0.03)) {
      const victim = chaos.between(0, replicas.length - 1);
      replicas[victim] = await replicas[victim]!.crash().then(launch);
    }
    if (step % 3 === 0) await checkInvariants();
    const hasKeptUp = () => holds('SELECT FROM chains WHERE scanned_hash = $1', chain.blocks.at(-1)!.hash);
    if (chaos.chance(0.8)) await until(hasKeptUp, STEP_PATIENCE_MS).catch(() => undefined);
  }
  faults.enabled = false;
  await operator.finish();

  const settle = async (blocks: number) => {
    chain.mineEmpty(blocks);
    const isAtRest = async () =>
      !replicas.some(({ isFrozen }) => isFrozen) && holds(IS_AT_REST, chain.blocks.at(-finality)!.hash);
    await until(isAtRest, SETTLE_MS).catch(() => wrong.add('the service did not come to rest'));
  };
  await settle(finality);
  note(await checkFees(db, chain, oracle.registrations));
  // Before the rewards mature, since by then no node could tell the opening amounts.
  if (wrong.size === 0) note(await checkReconciliation(api(), chain, finality));
  if (wrong.size === 0) await settle(REWARD_CONFIRMATIONS);
  if (wrong.size === 0) {
    note(await oracle.checkOutcome(chain.blocks, ledger));
    note(await checkBalances(api(), chain, [...oracle.registrations.keys()]));
  }
  await checkInvariants();
  return { faults: faults.fired, wrong: [...wrong] };
}
