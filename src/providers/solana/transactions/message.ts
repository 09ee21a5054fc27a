import { base58 } from '@scure/base';
import { z } from 'zod';
import { parseAnswer } from '../../provider-error';
import type { MinedTransaction } from '../node/solana-node';

export const SYSTEM_PROGRAM = '11111111111111111111111111111111';

/** The system program's numbers for its instructions. */
export const SYSTEM = { transfer: 2, advanceNonce: 4, withdrawNonce: 5, transferWithSeed: 11 };

export interface Instruction {
  program: string | undefined;
  /** Undefined for an account that a lookup table hides. */
  accounts: (string | undefined)[];
  data: Buffer;
}

/** What a transaction's signers have signed, whether it is read from its bytes or from a node. */
export interface Message {
  /** A recent block's hash, or the value of a durable nonce. */
  blockhash: string;
  instructions: Instruction[];
}

const messageSchema = z.object({
  recentBlockhash: z.string().optional(),
  instructions: z
    .array(
      z.object({
        programIdIndex: z.int(),
        accounts: z.array(z.int()),
        data: z.string().regex(/^[1-9A-HJ-NP-Za-km-z]{0,5600}$/),
      }),
    )
    .optional(),
});

/** Null if the node has left the instructions out. */
export function messageOf({ message = {}, transaction: { keys } }: MinedTransaction): Message | null {
  const { recentBlockhash, instructions } = parseAnswer(messageSchema, message, 'instructions');
  if (!recentBlockhash || !instructions) return null;
  return {
    blockhash: recentBlockhash,
    instructions: instructions.map(({ programIdIndex, accounts, data }) =>
      instructionOf(keys, programIdIndex, accounts, base58.decode(data)),
    ),
  };
}

export function instructionOf(
  keys: string[],
  programIndex: number,
  accountIndexes: number[] = [],
  data: ArrayLike<number> = [],
): Instruction {
  return {
    program: keys[programIndex],
    accounts: accountIndexes.map((index) => keys[index]),
    data: Buffer.from(Uint8Array.from(data)),
  };
}

/** Undefined for another program's instruction. */
export function systemNumberOf({ program, data }: Instruction): number | undefined {
  return program === SYSTEM_PROGRAM && data.length >= 4 ? data.readUInt32LE() : undefined;
}

/** A durable transaction begins by advancing its nonce. The input is the nonce's account and value. */
export function nonceInputOf({ blockhash, instructions: [first] }: Message): string | undefined {
  const account = first && systemNumberOf(first) === SYSTEM.advanceNonce ? first.accounts[0] : undefined;
  return account && `${account}:${blockhash}`;
}

export function parseNonceInput(input: string): { account: string; value: string } {
  const [account = '', value = ''] = input.split(':');
  return { account, value };
}
