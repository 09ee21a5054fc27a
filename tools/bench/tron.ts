import { setTimeout as sleep } from 'node:timers/promises';
import { BLOCK_MS, tronAddress, TronChain, USDT } from '../../test/support/tron/tron-chain';
import { TronNode } from '../../test/support/tron/tron-node';
import { until } from '../devkit/wait';
import { check, type Lab } from './lab';
import type { Measure } from './report';

const DAY_MS = 86_400_000;
/** Long enough for the first deposits to be solidified, and for probes to thin out. */
const WARM_UP_MS = 75_000;
const COUNTED_MS = 180_000;
const [CUSTOMER, STRANGER] = [tronAddress('customer'), tronAddress('stranger')];

/** Follows USDT in real time, with default settings: on a chain with no deposits, and on one with one in each block. */
export async function tron(lab: Lab): Promise<Measure[]> {
  const nodes = await Promise.all([STRANGER, CUSTOMER].map(openNode));
  const assets = { USDT: { contract: USDT, decimals: 6 } };
  const chains = Object.fromEntries(
    nodes.map(({ node }, index) => [`tron-${index}`, node.chain({ assets, pollInterval: undefined })]),
  );
  let countedFrom = 0;
  await lab.withService(await lab.database(), chains, async (service) => {
    const { id } = await service.post('accounts');
    for (const chainId of Object.keys(chains)) {
      await until(async () => (await service.get(`chains/${chainId}`)).status === 'UP');
      await service.post(`accounts/${id}/addresses`, { chainId, address: CUSTOMER });
    }
    await sleep(WARM_UP_MS);
    countedFrom = performance.now();
    await sleep(COUNTED_MS);
    const confirmed = await service.all('transfers?status=CONFIRMED');
    check('whether deposits were confirmed meanwhile', confirmed.length >= COUNTED_MS / BLOCK_MS, true);
  });
  await Promise.all(nodes.map(({ close }) => close()));

  return nodes.map(({ node }, index) => ({
    name: `Calls a day for USDT on Tron, with ${index === 0 ? 'no deposits' : 'a deposit in each block'}`,
    unit: '',
    ours:
      (node.calls.filter(({ at }) => at >= countedFrom && at < countedFrom + COUNTED_MS).length * DAY_MS) /
      COUNTED_MS,
    must: index === 0 ? 90_000 : 100_000,
  }));
}

async function openNode(payee: string) {
  const chain = new TronChain(Date.now() - 30 * BLOCK_MS);
  chain.solidDepth = 19;
  chain.mineEmpty(30);
  const node = await new TronNode(chain).listen();
  node.latencyMs = 80;
  // A little off the round number, so that polls meet blocks at every phase.
  const timer = setInterval(() => chain.mine(chain.usdt(STRANGER, payee, 1n)), BLOCK_MS + 11);
  return { node, close: () => (clearInterval(timer), node.stop()) };
}
