import { type Address, getAddressEncoder, getProgramDerivedAddress } from '@solana/addresses';
import { LRUCache } from 'lru-cache';

/** The first token program, and Token-2022. */
export const TOKEN_PROGRAMS = [
  'TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA',
  'TokenzQdBNbLqP5VEhdkAS6EPFLC1PHnBqCXEpPxuEb',
];
export const ASSOCIATED_TOKEN_PROGRAM = 'ATokenGPvbdGVxr1b2hvZbsiqW5xWH25efTNsLJA8knL' as Address;

const encoder = getAddressEncoder();
/** Deriving one takes about a millisecond, and the same wallets come up again and again. */
const derived = new LRUCache<string, string>({ max: 20_000 });

/** The one token account of this mint that wallets pay the owner at. */
export async function associatedAccount(owner: string, program: string, mint: string): Promise<string> {
  const seeds = [owner, program, mint];
  const known = derived.get(seeds.join());
  if (known) return known;
  const [account] = await getProgramDerivedAddress({
    programAddress: ASSOCIATED_TOKEN_PROGRAM,
    seeds: seeds.map((seed) => encoder.encode(seed as Address)),
  });
  derived.set(seeds.join(), account);
  return account;
}
