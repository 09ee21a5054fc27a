import { z } from 'zod';
import type { Call } from '../../call';
import { InconsistentError, parseAnswer, ProviderError, PrunedError } from '../../provider-error';
import {
  INCONCLUSIVE,
  type LookUpResult,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { LinkedBlocks, type SlotHeader } from '../blocks/linked-blocks';
import type { SolanaNode } from '../node/solana-node';
import { headerSchema, slotSchema } from '../node/wire';

/** A blockhash is good for 150 blocks, and a few are added for safety. */
const LIFE_BLOCKS = 160;
/** A deadline further from the final height is most likely a slot or a mistake, and would take too many blocks to search. */
const MAX_BLOCKS_AWAY = 1000;
const SLOTS_AT_ONCE = 64;

const ABSENT = { kind: 'absent', sent: null } as const;

const listedSchema = headerSchema.extend({ blockHeight: slotSchema, signatures: z.array(z.string()) });

/** Decides by their deadlines what became of transactions that a node's index lacks. */
export async function decideAbsences(
  node: SolanaNode,
  queries: TransactionQuery[],
  finalSlot: number,
  call: Call,
): Promise<Map<TransactionQuery, LookUpResult>> {
  const results = new Map<TransactionQuery, LookUpResult>(queries.map((query) => [query, ABSENT]));
  const hasDeadlines = queries.some(({ deadline }) => typeof deadline === 'number');
  const final = hasDeadlines ? (await node.header(finalSlot, call)).blockHeight : null;
  if (typeof final !== 'number') return results;

  const near = queries.filter(({ deadline }) => Math.abs((deadline ?? Infinity) - final) <= MAX_BLOCKS_AWAY);
  for (const query of near) results.set(query, { ...ABSENT, isWaiting: true });
  const overdue = near.filter(({ deadline }) => Number(deadline) < final);
  if (overdue.length === 0) return results;

  const slots = await search(node, overdue, finalSlot, call).catch((error: unknown) => {
    if (error instanceof PrunedError || error instanceof InconsistentError) return error;
    throw error;
  });
  for (const query of overdue) results.set(query, resultOf(query, slots));
  return results;
}

function resultOf({ txHash }: TransactionQuery, slots: Map<string, number> | ProviderError): LookUpResult {
  if (slots instanceof ProviderError) return slots instanceof PrunedError ? ABSENT : INCONCLUSIVE;
  const slot = slots.get(txHash);
  return slot === undefined
    ? { ...ABSENT, isDead: true }
    : { kind: 'mined', blockHeight: slot, blockHash: null, final: true, sent: null };
}

/**
 * Searches blocks for these transactions, and gives the slots of those that it finds. Only that proves a transaction
 * absent: the index also lacks one where the node's history has a hole, or its archive fails.
 */
async function search(
  node: SolanaNode,
  queries: TransactionQuery[],
  finalSlot: number,
  call: Call,
): Promise<Map<string, number>> {
  const wanted = new Set(queries.map(({ txHash }) => txHash));
  const lowest = Math.min(...queries.map(({ deadline }) => Number(deadline))) - LIFE_BLOCKS;
  const slots = new Map<string, number>();
  const read = async (slot: number): Promise<SlotHeader & { blockHeight: number }> => {
    const { signatures, ...header } = parseAnswer(
      listedSchema,
      await node.block(slot, 'signatures', call),
      'block',
    );
    for (const signature of signatures) if (wanted.has(signature)) slots.set(signature, slot);
    return { ...header, slot };
  };

  const linked = new LinkedBlocks(node, read, call);
  let reached = Infinity;
  for (let to = finalSlot; to >= 0 && reached > lowest; to -= SLOTS_AT_ONCE) {
    for (let from = Math.max(0, to - SLOTS_AT_ONCE + 1); from <= to;) {
      const page = await linked.first(from, to);
      reached = Math.min(reached, ...page.blocks.map(({ blockHeight }) => blockHeight));
      from = page.to + 1;
    }
  }
  return slots;
}
