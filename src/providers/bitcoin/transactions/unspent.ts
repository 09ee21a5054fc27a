import { z } from 'zod';
import type { Call } from '../../call';
import type { Outpoint } from '../blocks/block';
import type { BitcoinNode, NodeTip } from '../node/bitcoin-node';

const unspentSchema = z.object({ bestblock: z.string() });

/**
 * Those of the outputs that the chain has unspent at this tip, which a pruned node knows too. Any other may be spent,
 * or belong to a transaction that is not mined, or the node has not said.
 */
export async function unspentAmong(
  node: BitcoinNode,
  tip: NodeTip,
  outputs: Outpoint[],
  call: Call,
): Promise<Set<Outpoint>> {
  const answers = await node.rpc.callEach(
    outputs.map(({ txid, vout }) => ({ method: 'gettxout', params: [txid, vout, false] })),
    call,
  );
  return new Set(
    outputs.filter((_each, index) => unspentSchema.safeParse(answers[index]).data?.bestblock === tip.hash),
  );
}
