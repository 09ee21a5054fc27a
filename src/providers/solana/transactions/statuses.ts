import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer } from '../../provider-error';
import type { SolanaNode } from '../node/solana-node';
import { slotSchema } from '../node/wire';

const statusSchema = z.object({ slot: slotSchema, confirmationStatus: z.string().nullish() });

export type Status = z.output<typeof statusSchema>;

/** For at most 256 transactions, in order. Null where one is in no block up to `slot`, as far as the node's history goes. */
export async function statusesOf(
  node: SolanaNode,
  signatures: string[],
  call: Call,
): Promise<{ slot: number; statuses: (Status | null)[] }> {
  const answer = await node.ask(
    'getSignatureStatuses',
    [signatures, { searchTransactionHistory: true }],
    call,
  );
  const schema = z.object({
    context: z.object({ slot: slotSchema }),
    value: z.array(statusSchema.nullable()).length(signatures.length),
  });
  const { context, value } = parseAnswer(schema, answer, 'statuses');
  return { slot: context.slot, statuses: value };
}
