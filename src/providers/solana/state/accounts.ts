import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer } from '../../provider-error';
import { chunks } from '../../reading/chunks';
import type { SolanaNode } from '../node/solana-node';
import { lamportsSchema, slotSchema } from '../node/wire';

const MAX_IN_A_CALL = 100;

const accountSchema = z.object({
  lamports: lamportsSchema,
  owner: z.string(),
  data: z.tuple([z.string(), z.string()]),
});

export interface AccountState {
  slot: number;
  /** Null if the account does not exist. Its `owner` is the program that may change it. */
  account: z.output<typeof accountSchema> | null;
}

/** In order, each with only this slice of its data, in base64. */
export async function readAccounts(
  node: SolanaNode,
  addresses: string[],
  terms: { commitment: string; dataSlice: { offset: number; length: number } },
  call: Call,
): Promise<AccountState[]> {
  const groups = chunks(addresses, MAX_IN_A_CALL);
  const answers = await node.askEach(
    'getMultipleAccounts',
    groups.map((group) => [group, { ...terms, encoding: 'base64' }]),
    call,
  );
  return groups.flatMap(({ length }, index) => {
    const schema = z.object({
      context: z.object({ slot: slotSchema }),
      value: z.array(accountSchema.nullable()).length(length),
    });
    const { context, value } = parseAnswer(schema, answers[index], 'accounts');
    return value.map((account) => ({ slot: context.slot, account }));
  });
}
