import { CoinNode } from '../../support/bitcoin/coin-node';
import type { BadHabits } from '../common/bad-habits';
import type { Liar } from '../common/liar';
import type { Endpoints } from '../common/model';
import { type CoinTraffic, CUSTOMERS, STRANGERS } from './traffic';

/** Deeper than any finality of the simulation. */
const KEPT_BLOCKS = 25;

export function coinEndpoints(traffic: CoinTraffic): Endpoints<CoinNode> {
  return {
    sound: () => new CoinNode(traffic.chain),
    faulty: (habits) => faultyNode(traffic, habits),
    lying: (liar) => lyingNode(traffic, liar),
    settings: (node, more) => node.chain({ finality: traffic.finality, ...more }),
  };
}

function faultyNode({ chain, deadForks }: CoinTraffic, habits: BadHabits): CoinNode {
  const node = new CoinNode(chain);
  node.onRequest = () => {
    const backend = habits.backend(chain.blocks, deadForks);
    node.view = () => backend;
    node.isSyncing = habits.strikes('syncing', 0.03);
    node.pruneHeight = habits.has('pruning', 0.4) ? Math.max(0, chain.height - KEPT_BLOCKS) : 0;
    return habits.failure();
  };
  node.onCall = ({ method, params }, honest) => {
    if (method === 'getblock' && chain.byHash.get(params[0])!.height < node.pruneHeight)
      habits.count('pruned block');
    return honest();
  };
  return node;
}

/** The node says that payments among strangers went to customers. Its blocks still add up. */
function lyingNode({ chain }: CoinTraffic, liar: Liar): CoinNode {
  const node = new CoinNode(chain);
  const isStranger = ({ scriptPubKey }: any) => STRANGERS.includes(scriptPubKey.address);
  node.onCall = async ({ method }, honest) => {
    const answer = await honest();
    for (const { txid, vin, vout } of method === 'getblock' ? answer.tx.slice(1) : []) {
      const output = vin.every(({ prevout }: any) => isStranger(prevout)) && vout.find(isStranger);
      if (output && liar.tells('invented deposit', txid, 0.5))
        output.scriptPubKey.address = liar.world.stream(`payee ${txid}`).pick(CUSTOMERS);
    }
    return answer;
  };
  return node;
}
