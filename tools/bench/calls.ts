import { setTimeout as sleep } from 'node:timers/promises';
import { FakeStellar, stellarAccount } from '../../test/support/fake-stellar';
import type { RpcServer } from '../../test/support/rpc-server';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab, percentile } from './lab';
import { CUSTOMER, LATENCY_MS, LiveChain, type Rhythm, SEEN_TIMES } from './live-chain';
import type { Measure } from './report';

const POLL_INTERVAL_MS = 2000;
const DAY_MS = 86_400_000;
/** Long enough for the pace of 12 s blocks to be learned, and for probes to thin out. */
const WARM_UP_MS = 135_000;
/** One step of Ethereum's `finalized` block. */
const COUNTED_MS = 384_000;
const LEDGER_MS = 5011;

/** A block time is a little off the round number, so that polls meet blocks at every phase. */
const RHYTHMS: Record<string, Rhythm & { must: number; aim: number }> = {
  '12 s blocks': { blockMs: 12_011, finalizedDepth: 64, finalizedStep: 32, must: 60_000, aim: 30_000 },
  '2 s blocks, final after 15 minutes': { blockMs: 2011, finalizedDepth: 450, must: 160_000, aim: 110_000 },
  '2 s blocks, final after 2 blocks': { blockMs: 2011, finalizedDepth: 2, must: 160_000, aim: 110_000 },
  '0.45 s blocks, final after 2 blocks': { blockMs: 451, finalizedDepth: 2, must: 160_000, aim: 110_000 },
  '0.25 s blocks, final after 2 minutes': { blockMs: 251, finalizedDepth: 480, must: 160_000, aim: 110_000 },
};

const KINDS = {
  tokens: { withCoin: false, isPaid: false },
  coin: { withCoin: true, isPaid: false },
  paidTokens: { withCoin: false, isPaid: true },
  paidCoin: { withCoin: true, isPaid: true },
};

async function openChains() {
  const chains = [];
  for (const [rhythm, settings] of Object.entries(RHYTHMS)) {
    for (const [kind, { withCoin, isPaid }] of Object.entries(KINDS)) {
      const live = new LiveChain(settings, withCoin);
      const id: string = `chain-${chains.length}`;
      chains.push({ id, rhythm, kind, isPaid, live, node: await live.node(), ofReplica: await live.node() });
    }
  }
  return chains;
}

/** With default settings, and a stranger's payment in each ledger. */
async function openStellar() {
  const node = await new FakeStellar().listen();
  node.onRequest = () => sleep(LATENCY_MS, undefined);
  const timer = setInterval(() => node.pay(stellarAccount(), 1), LEDGER_MS);
  const close = () => (clearInterval(timer), node.stop());
  return { node, config: node.chain({ pollInterval: undefined }), close };
}

/** Follows chains of every rhythm at once and in real time, beside a second replica that follows none. */
export async function calls(lab: Lab): Promise<Measure[]> {
  const chains = await openChains();
  const configs = (side: 'node' | 'ofReplica') =>
    Object.fromEntries(chains.map((each) => [each.id, each.live.config(each[side])]));
  const stellar = await openStellar();
  const url = await lab.database();
  for (const { live } of chains) void live.keepMining();
  let countedFrom = 0;
  const count = async () => {
    await sleep(WARM_UP_MS);
    countedFrom = performance.now();
    for (const { live, isPaid } of chains) live.paysCustomer = isPaid;
    await sleep(COUNTED_MS);
    for (const { live } of chains) live.paysCustomer = false;
    await sleep(3 * POLL_INTERVAL_MS);
  };
  await lab.withService(url, { ...configs('node'), stellar: stellar.config }, async (service) => {
    const account = await service.post('accounts', { externalRef: 'customer' });
    for (const { id: chainId } of chains) {
      await until(async () => (await service.get(`chains/${chainId}`)).status === 'UP', 60_000);
      await service.post(`accounts/${account.id}/addresses`, { chainId, address: CUSTOMER });
    }
    await lab.withService(url, configs('ofReplica'), count, { ASSET_SYNC_ROLE: 'api' });
  });
  await Promise.all([...chains.map(({ live }) => live.close()), stellar.close()]);

  const counted = ({ calls }: RpcServer) =>
    calls.filter(({ at }) => at >= countedFrom && at < countedFrom + COUNTED_MS).length;
  const find = (rhythm: string, kind: string) =>
    chains.find((each) => each.rhythm === rhythm && each.kind === kind)!;
  const perDay = DAY_MS / COUNTED_MS;
  const forEachBlock = Object.entries(RHYTHMS).map(
    ([rhythm, { blockMs }]) =>
      ((counted(find(rhythm, 'coin').node) - counted(find(rhythm, 'tokens').node)) * blockMs) / COUNTED_MS,
  );
  const delays = async (kind: string) => {
    const worst = [];
    for (const { id, live } of chains.filter((each) => each.kind === kind)) {
      const rows = await runSql<any>(
        url,
        `${SEEN_TIMES} AND asset_id IN (SELECT id FROM assets WHERE chain_id = '${id}')`,
      );
      check(`the deposits of ${id}`, rows.length, live.minedAt.size);
      worst.push(
        percentile(
          rows.map((row) => Number(row.created_at) - live.minedAt.get(row.tx_hash)!),
          0.99,
        ),
      );
    }
    console.error(`  ${kind}: ${worst.join(', ')} ms`);
    return Math.max(...worst);
  };
  console.error(
    `  calls for each block with the coin: ${forEachBlock.map((each) => each.toFixed(2)).join(', ')}`,
  );
  const inTime = (roundTrips: number) => ({ unit: ' ms', must: POLL_INTERVAL_MS + roundTrips * LATENCY_MS });
  return [
    ...Object.entries(RHYTHMS).map(([rhythm, { must, aim }]) => ({
      name: `Calls a day with tokens and no deposits: ${rhythm}`,
      unit: '',
      ours: counted(find(rhythm, 'tokens').node) * perDay,
      must,
      aim,
    })),
    { name: 'Calls a day on Stellar, which is `required`', unit: '', ours: counted(stellar.node) * perDay },
    {
      name: 'Calls for each block with the coin, beyond those: the worst of them',
      unit: '',
      ours: Math.max(...forEachBlock),
      must: 2.2,
      aim: 2,
    },
    {
      name: 'Calls a day that a further replica adds',
      unit: '',
      ours: Math.max(...chains.map(({ ofReplica }) => counted(ofReplica))) * perDay,
      must: 5000,
      aim: 0,
    },
    {
      name: 'Block to `SEEN`, 99th percentile on the worst of those chains: a token',
      ours: await delays('paidTokens'),
      ...inTime(2),
    },
    // A contract pays the coin, so its address's balances are read too.
    { name: 'The same for the coin', ours: await delays('paidCoin'), ...inTime(3) },
  ];
}
