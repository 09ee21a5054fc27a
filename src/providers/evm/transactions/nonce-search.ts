import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { Sender } from '../../transactions/transaction-reader';
import type { EvmNode } from '../node/evm-node';
import { quantity, toQuantity } from '../node/wire';

/**
 * Finds the transaction that used a nonce, given that it is used by block `head`. No method looks one up by nonce, so this searches
 * for the block where the sender's count passed it, backwards from the head, since most nodes keep only recent state.
 * Null if the node's state does not reach that far, or no transaction spent it (an EIP-7702 authorization can).
 */
export async function findTransactionWithNonce(
  node: EvmNode,
  { from, nonce }: Sender,
  head: number,
  call: Call,
): Promise<{ txHash: string; block: BlockRef } | null> {
  const isSpentAt = async (height: number): Promise<boolean> => {
    const [count] = await node.rpc.callEach(
      [{ method: 'eth_getTransactionCount', params: [from, toQuantity(height)] }],
      call,
    );
    // Nodes say in many ways that they lack old state, and an error here would delay every watch of the batch.
    return (quantity.safeParse(count).data ?? 0) > nonce;
  };

  let spent = head;
  let free = head - 1;
  for (let stride = 2; free >= 0 && (await isSpentAt(free)); stride *= 2) {
    spent = free;
    free = Math.max(-1, spent - stride);
  }
  while (spent - free > 1) {
    const middle = Math.floor((spent + free) / 2);
    if (await isSpentAt(middle)) spent = middle;
    else free = middle;
  }

  const [block] = await node.blocks([spent], call);
  const spender = block?.transactions.find(
    (transaction) => transaction.from === from && transaction.nonce === nonce,
  );
  return block && spender ? { txHash: spender.hash, block: { height: spent, hash: block.hash } } : null;
}
