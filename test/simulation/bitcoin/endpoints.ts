import { CoinNode } from '../../support/bitcoin/coin-node';
import { started } from '../../support/cleanup';
import { type Faults, Random } from '../random';
import { type CoinTraffic, CUSTOMERS, STRANGERS } from './traffic';

/** Deeper than any finality of the simulation. */
const KEPT_BLOCKS = 25;

/** Either endpoints that lag, fail, throttle and prune, or one that lies beside one or two that are sound. */
export function coinEndpoints(seed: number, traffic: CoinTraffic, faults: Faults): Promise<CoinNode[]> {
  const random = new Random(`${seed} endpoints`);
  const hasLiar = random.chance(1 / 3);
  const nodes = Array.from({ length: random.between(hasLiar ? 2 : 1, 3) }, () => new CoinNode(traffic.chain));
  if (hasLiar) makeLiar(nodes[random.pick([0, 0, 1])]!, seed, faults);
  else
    for (const [index, node] of nodes.entries())
      makeFaulty(node, traffic, new Random(`${seed} node ${index}`), faults);
  return Promise.all(nodes.map((node) => started(node.listen())));
}

function makeFaulty(node: CoinNode, { chain, deadForks }: CoinTraffic, random: Random, faults: Faults): void {
  const rate = (most: number) => random.pick([0, most / 3, most]);
  const [lagging, onDeadFork, failing, throttling] = [rate(0.1), rate(0.05), rate(0.03), rate(0.01)];
  const prunes = random.chance(0.4);

  // One backend answers a whole request, and another may answer the next.
  let backend = () => chain.blocks;
  node.view = () => backend();
  node.onRequest = () => {
    backend = () => chain.blocks;
    const depth = random.between(1, 8);
    if (faults.fires('lagging backend', random, lagging)) backend = () => chain.blocks.slice(0, -depth);
    if (deadForks.length > 0 && faults.fires('backend on a dead fork', random, onDeadFork))
      backend = () => deadForks.at(-1)!;

    node.isSyncing = faults.fires('syncing', random, failing);
    node.pruneHeight = prunes && faults.enabled ? Math.max(0, chain.height - KEPT_BLOCKS) : 0;
    if (faults.fires('node error', random, failing))
      return random.pick([{ status: 503 }, { body: '<html>' }, 'reset'] as const);
    return faults.fires('429', random, throttling) ? { status: 429 } : undefined;
  };
  node.onCall = ({ method, params }, honest) => {
    if (method === 'getblock' && chain.byHash.get(params[0])!.height < node.pruneHeight)
      faults.fires('pruned block', random, 1);
    return honest();
  };
}

/** It says that payments among strangers went to customers. Its blocks still add up, and it tells each lie every time. */
function makeLiar(node: CoinNode, seed: number, faults: Faults): void {
  const isStranger = ({ scriptPubKey }: any) => STRANGERS.includes(scriptPubKey.address);
  node.onCall = async ({ method }, honest) => {
    const answer = await honest();
    for (const { txid, vin, vout } of method === 'getblock' ? answer.tx.slice(1) : []) {
      const random = new Random(`${seed} lie ${txid}`);
      const output = vin.every(({ prevout }: any) => isStranger(prevout)) && vout.find(isStranger);
      if (output && faults.fires('invented deposit', random, 0.5))
        output.scriptPubKey.address = random.pick(CUSTOMERS);
    }
    return answer;
  };
}
