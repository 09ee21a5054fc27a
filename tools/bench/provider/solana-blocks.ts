// Blocks like mainnet's, as `getBlock` gives them with `transactionDetails: accounts`.
import { hash } from 'node:crypto';
import { base58 } from '@scure/base';
import { associatedAccount, TOKEN_PROGRAMS } from '../../../src/providers/solana/state/associated-account';

export const CUSTOMERS = 1_000_000;
export const FIRST_SLOT = 1000;
export const BLOCKS = 600;
export const DEPOSITS_IN_A_BLOCK = 4;
export const DEPOSIT_AMOUNT = 5_000_000;
const BLOCK_BYTES = 3_000_000;
const FEE = 5000;

export const keyOf = (name: string) => base58.encode(hash('sha256', name, 'buffer'));
const signatureOf = (name: string) => base58.encode(hash('sha512', name, 'buffer'));
export const customerAddress = (index: number) => keyOf(`customer ${index}`);
export const [GENESIS, USDC] = [keyOf('genesis'), keyOf('USDC')];
export const PROGRAM = TOKEN_PROGRAMS[0]!;

function tokenBalance(accountIndex: number, mint: string, owner: string, amount: number) {
  const uiTokenAmount = {
    amount: String(amount),
    decimals: 6,
    uiAmount: amount / 1e6,
    uiAmountString: String(amount / 1e6),
  };
  return { accountIndex, mint, owner, programId: PROGRAM, uiTokenAmount };
}

/** The first key pays the fee, and `lamports` to the second. */
function transaction(
  name: string,
  keys: string[],
  lamports: number,
  tokens: (sign: number) => object[] = () => [],
) {
  const preBalances = keys.map((_key, index) => 2_039_280 + index * 1_000_003 + (index === 0 ? 9e9 : 0));
  const postBalances = preBalances.map((each, index) => each + ([-lamports - FEE, lamports][index] ?? 0));
  const accountKeys = keys.map((pubkey, index) => ({
    pubkey,
    signer: index === 0,
    source: 'transaction',
    writable: index < 9,
  }));
  return {
    meta: {
      err: null,
      fee: FEE,
      postBalances,
      postTokenBalances: tokens(1),
      preBalances,
      preTokenBalances: tokens(0),
      status: { Ok: null },
    },
    transaction: { accountKeys, signatures: [signatureOf(name)] },
    version: 0,
  };
}

/** Two votes for each swap, of which half move USDC. One balance is too large for a float, as a stake pool's is. */
export function strangersText(variant: number): string {
  const texts: string[] = [];
  for (let bytes = 0; bytes < BLOCK_BYTES; bytes += texts.at(-1)!.length) {
    const name = `stranger ${variant} ${texts.length}`;
    const isSwap = texts.length % 3 === 0;
    const keys = Array.from({ length: isSwap ? 24 : 3 }, (_, index) => keyOf(`${name} ${index}`));
    const mintOf = (index: number) => (index < 4 && texts.length % 2 === 0 ? USDC : keys[20]!);
    const tokens = (sign: number) =>
      [2, 3, 4, 5, 6, 7].map((index) =>
        tokenBalance(index, mintOf(index), keys[index + 8]!, 7e9 + sign * (-1) ** index * 1_234_567),
      );
    texts.push(JSON.stringify(isSwap ? transaction(name, keys, 1000, tokens) : transaction(name, keys, 0)));
  }
  texts[0] = texts[0]!.replaceAll(String(2_039_280 + 23 * 1_000_003), '12345678901234567');
  return texts.join();
}

/** Half in SOL, and half in USDC. */
export async function depositsOf(slot: number): Promise<ReturnType<typeof transaction>[]> {
  const deposits = [];
  for (let nth = 0; nth < DEPOSITS_IN_A_BLOCK; nth++) {
    const name = `deposit ${slot} ${nth}`;
    const [payer, customer] = [keyOf(name), customerAddress((slot * 397 + nth * 7919) % CUSTOMERS)];
    const accounts = [
      await associatedAccount(payer, PROGRAM, USDC),
      await associatedAccount(customer, PROGRAM, USDC),
    ];
    const tokens = (sign: number) => [
      tokenBalance(1, USDC, payer, (1 - sign) * DEPOSIT_AMOUNT),
      tokenBalance(2, USDC, customer, sign * DEPOSIT_AMOUNT),
    ];
    deposits.push(
      nth % 2 === 0
        ? transaction(name, [payer, customer], DEPOSIT_AMOUNT)
        : transaction(name, [payer, ...accounts], 0, tokens),
    );
  }
  return deposits;
}
