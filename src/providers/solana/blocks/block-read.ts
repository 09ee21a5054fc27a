import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer } from '../../provider-error';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { headerSchema, parseTransaction } from '../node/wire';
import { LinkedBlocks, type SlotHeader } from './linked-blocks';
import type { Movements } from './movements';
import { mayConcernUs } from './transaction-filter';

const blockSchema = headerSchema.extend({ transactions: z.custom<unknown[]>(Array.isArray) });

/** The transactions that may concern us in the first slots of a range. */
export async function readBlocks(
  node: SolanaNode,
  movements: Movements,
  range: { from: number; to: number },
  call: Call,
): Promise<{ to: number; transactions: MinedTransaction[] }> {
  const read = async (slot: number): Promise<SlotHeader & { transactions: MinedTransaction[] }> => {
    const { transactions: all, ...header } = parseAnswer(
      blockSchema,
      await node.block(slot, 'accounts', call),
      'block',
    );
    const transactions = all
      .filter((each) => mayConcernUs(each, movements))
      .map((each) => ({ slot, blockTime: header.blockTime, transaction: parseTransaction(each, slot) }));
    return { ...header, slot, transactions };
  };
  const { to, blocks } = await new LinkedBlocks(node, read, call).first(range.from, range.to);
  return { to, transactions: blocks.flatMap(({ transactions }) => transactions) };
}
