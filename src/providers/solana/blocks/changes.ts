import { type Asset, groupBy } from '../../../domain';
import type { TokenBalance, Transaction } from '../node/wire';
import { WRAPPED_COIN } from '../solana-settings';

/** What one account gained or lost of one asset in a transaction, all in all. */
export interface Change {
  /** The wallet. For tokens, the owner of the token account. */
  address: string;
  /** Below zero for a loss, and never zero. */
  amount: bigint;
  /** Null for SOL. */
  token: { mint: string; account: string; program: string | undefined } | null;
  /** Where exactly one other lost what this one gained, or the other way round. */
  counterparty: string | null;
}

type Difference = Omit<Change, 'counterparty'>;

/** Goes by balances alone, so that it does not matter which programs moved the funds. The fee is left out. */
export function changesOf(transaction: Transaction): Change[] {
  if (transaction.error !== null) return [];
  const { keys, tokens } = transaction;
  // Leave out token accounts' lamports. They are rent or wrapped SOL, and count as SOL only when the account is closed.
  const tokenAccounts = new Set(
    [...tokens.before, ...tokens.after].map(({ accountIndex }) => keys[accountIndex]),
  );
  const coins = coinDifferences(transaction).filter(({ address }) => !tokenAccounts.has(address));
  const byMint = groupBy(tokenDifferences(transaction), ({ token }) => token?.mint);
  // A refund from a wallet's own token account has no counterparty, even if another account lost the same amount.
  const drained = drainedOwnersOf(transaction);
  return [coins, ...byMint.values()]
    .flatMap(withCounterparties)
    .map((change) => (isRefund(change, drained) ? { ...change, counterparty: null } : change));
}

/** By an asset's id, the signers that lost some of it, those that lost most first. */
export function payersOf(transaction: Transaction, assets: Asset[]): Map<number, string[]> {
  const losses = changesOf(transaction)
    .filter(({ address, amount }) => amount < 0n && transaction.signers.includes(address))
    .sort((a, b) => Number(a.amount - b.amount));
  const byMint = groupBy(losses, ({ token }) => token?.mint ?? null);
  return new Map(
    assets.map(({ id, contract }) => [id, (byMint.get(contract) ?? []).map(({ address }) => address)]),
  );
}

/** By the id of SOL, the wallets that gained some while a token account of theirs lost lamports: rent, or wrapped SOL. */
export function refundedOf(transaction: Transaction, assets: Asset[]): Map<number, string[]> {
  const drained = drainedOwnersOf(transaction);
  const wallets = changesOf(transaction)
    .filter((change) => isRefund(change, drained))
    .map(({ address }) => address);
  return new Map(assets.filter(({ native }) => native).map(({ id }) => [id, wallets]));
}

/** The wallets whose gain of SOL is no more than the rent that their token accounts gave up. Wrapped SOL is not rent. */
export function refundedRentOf(transaction: Transaction): string[] {
  const { tokens, lamports } = transaction;
  const rents = new Map<string | null | undefined, bigint>();
  const add = (
    { accountIndex, mint, owner, uiTokenAmount }: TokenBalance,
    balances: bigint[],
    sign: bigint,
  ): void => {
    const wrapped = WRAPPED_COIN.includes(mint) ? BigInt(uiTokenAmount.amount) : 0n;
    rents.set(owner, (rents.get(owner) ?? 0n) + sign * ((balances[accountIndex] ?? 0n) - wrapped));
  };
  const existed = new Set(tokens.before.map(({ accountIndex }) => accountIndex));
  for (const balance of tokens.before) add(balance, lamports.before, 1n);
  for (const balance of tokens.after)
    if (existed.has(balance.accountIndex)) add(balance, lamports.after, -1n);
  return changesOf(transaction)
    .filter(({ address, token, amount }) => !token && amount > 0n && amount <= (rents.get(address) ?? 0n))
    .map(({ address }) => address);
}

function isRefund({ address, token, amount }: Change, drainedOwners: string[]): boolean {
  return !token && amount > 0n && drainedOwners.includes(address);
}

function drainedOwnersOf({ tokens, lamports: { before, after } }: Transaction): string[] {
  return tokens.before.flatMap(({ accountIndex, owner }) =>
    owner && (after[accountIndex] ?? 0n) < (before[accountIndex] ?? 0n) ? owner : [],
  );
}

/** The mints of which a transaction may have moved tokens that cannot be told to an owner. */
export function ownerlessMints({ error, tokens }: Transaction): string[] {
  return error === null
    ? [...tokens.before, ...tokens.after].flatMap(({ mint, owner }) => (owner ? [] : mint))
    : [];
}

function coinDifferences({ keys, lamports: { before, after }, fee }: Transaction): Difference[] {
  return keys.flatMap((address, index) => {
    const amount = (after[index] ?? 0n) - (before[index] ?? 0n) + (index === 0 ? fee : 0n);
    return amount === 0n ? [] : { address, amount, token: null };
  });
}

/** An account that was made or closed has one side only. One that changed hands counts for each owner while it was theirs. */
function tokenDifferences({ keys, tokens }: Transaction): Difference[] {
  const sums = new Map<string, Difference>();
  const add = (balances: TokenBalance[], sign: bigint): void => {
    for (const { accountIndex, mint, owner, programId, uiTokenAmount } of balances) {
      if (!owner) continue;
      const key = [accountIndex, mint, owner].join();
      const amount = (sums.get(key)?.amount ?? 0n) + sign * BigInt(uiTokenAmount.amount);
      sums.set(key, {
        address: owner,
        amount,
        token: { mint, account: keys[accountIndex] as string, program: programId },
      });
    }
  };
  add(tokens.before, -1n);
  add(tokens.after, 1n);
  return [...sums.values()].filter(({ amount }) => amount !== 0n);
}

/** Senders first. */
function withCounterparties(differences: Difference[]): Change[] {
  const byAmount = groupBy(differences, ({ amount }) => amount);
  return differences
    .map((difference) => {
      const [only, another] = byAmount.get(-difference.amount) ?? [];
      const isSole = only && !another && only.address !== difference.address;
      return { ...difference, counterparty: isSole ? only.address : null };
    })
    .sort((a, b) => Number(a.amount > 0n) - Number(b.amount > 0n));
}
