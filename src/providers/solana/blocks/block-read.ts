import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer } from '../../provider-error';
import { timeNear } from '../node/block-time';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { headerSchema, lacksOutcome, messageIn, parseTransaction } from '../node/wire';
import { LinkedBlocks, type SlotHeader } from './linked-blocks';

const blockSchema = headerSchema.extend({ transactions: z.custom<unknown[]>(Array.isArray) });
const signedSchema = z.object({ transaction: z.object({ signatures: z.array(z.string()).min(1) }) });

/** The transactions that were wanted of the first slots of a range. */
export interface SlotsRead {
  to: number;
  transactions: MinedTransaction[];
  /** The slots in which the node does not tell what became of a wanted transaction. */
  unclearSlots?: number[];
}

/** `isWanted` gets each transaction as it came. */
export async function readBlocks(
  node: SolanaNode,
  isWanted: (answer: unknown) => boolean,
  range: { from: number; to: number },
  call: Call,
  details: 'accounts' | 'full' = 'accounts',
): Promise<SlotsRead> {
  const read = async (
    slot: number,
  ): Promise<SlotHeader & { transactions: MinedTransaction[]; isUnclear: boolean }> => {
    const { transactions: all, ...header } = parseAnswer(
      blockSchema,
      await node.block(slot, details, call),
      'block',
    );
    const wanted = all.filter(isWanted);
    const blockTime = header.blockTime ?? (wanted.length > 0 ? await timeNear(node, slot, call) : null);
    const transactions = wanted
      .filter((each) => !lacksOutcome(each))
      .map((each) => ({
        slot,
        blockTime,
        transaction: parseTransaction(each, slot),
        message: messageIn(each),
      }));
    return { ...header, slot, transactions, isUnclear: transactions.length < wanted.length };
  };
  const { to, blocks } = await new LinkedBlocks(node, read, call).first(range.from, range.to);
  return {
    to,
    transactions: blocks.flatMap(({ transactions }) => transactions),
    unclearSlots: blocks.filter(({ isUnclear }) => isUnclear).map(({ slot }) => slot),
  };
}

/** In order, from the slot's whole block. `absent` is proved, while `unclear` means that the node lacks an outcome there. */
export async function findInSlot(
  node: SolanaNode,
  slot: number,
  signatures: string[],
  call: Call,
  details?: 'full',
): Promise<(MinedTransaction | 'absent' | 'unclear')[]> {
  const wanted = new Set(signatures);
  const isWanted = (answer: unknown): boolean =>
    wanted.has(parseAnswer(signedSchema, answer, 'transaction').transaction.signatures[0] as string);
  const range = { from: slot, to: slot };
  const { transactions, unclearSlots } = await readBlocks(node, isWanted, range, call, details);
  const bySignature = new Map(transactions.map((mined) => [mined.transaction.signature, mined]));
  return signatures.map(
    (signature) => bySignature.get(signature) ?? (unclearSlots?.length ? 'unclear' : 'absent'),
  );
}
