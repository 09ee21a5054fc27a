import { z } from 'zod';
import { MAX_HEIGHT } from '../../../domain';
import { MisconfiguredError, parseAnswer, ProviderError } from '../../provider-error';
import { TOKEN_PROGRAMS } from '../state/associated-account';

/** The newest kind of transaction that we read. A node refuses a whole block that has a newer one. */
export const NEWEST_VERSION = 1;

export const slotSchema = z.int().min(0).max(MAX_HEIGHT);
/** An amount that a float might round comes as a string. */
export const lamportsSchema = z.union([z.int().min(0), z.string().regex(/^\d{1,20}$/)]);

/** Where a node leaves a name out, an archive may give null or an empty string. */
const nameSchema = z
  .string()
  .nullish()
  .transform((name) => (name === '' ? undefined : (name ?? undefined)));

const tokenBalanceSchema = z.object({
  accountIndex: z.int().min(0),
  mint: z.string(),
  /** Blocks of 2021 lack the owner, and those of early 2022 the program. */
  owner: nameSchema,
  programId: nameSchema,
  uiTokenAmount: z.object({ amount: z.string().regex(/^\d{1,20}$/) }),
});

const parsedKeysSchema = z.array(z.object({ pubkey: z.string(), signer: z.boolean() }));

/** A block gives the keys parsed, and with no `message`. A single transaction gives them bare. */
const transactionSchema = z.object({
  transaction: z.object({
    signatures: z.array(z.string()).min(1),
    accountKeys: parsedKeysSchema.optional(),
    message: z.object({ accountKeys: z.union([z.array(z.string()), parsedKeysSchema]) }).optional(),
  }),
  meta: z.object({
    err: z.custom((value) => value !== undefined),
    fee: lamportsSchema,
    preBalances: z.array(lamportsSchema),
    postBalances: z.array(lamportsSchema),
    preTokenBalances: z.array(tokenBalanceSchema).nullish(),
    postTokenBalances: z.array(tokenBalanceSchema).nullish(),
    loadedAddresses: z.object({ writable: z.array(z.string()), readonly: z.array(z.string()) }).nullish(),
  }),
  version: z.union([z.literal('legacy'), z.int()]).optional(),
});

export const headerSchema = z.object({
  blockhash: z.string(),
  previousBlockhash: z.string(),
  parentSlot: slotSchema,
  blockHeight: slotSchema.nullish(),
  blockTime: z.int().nullish(),
});

export type TokenBalance = z.output<typeof tokenBalanceSchema>;
export type Header = z.output<typeof headerSchema>;

export interface Transaction {
  signature: string;
  /** The fee's payer comes first. */
  keys: string[];
  signers: string[];
  /** Null if the transaction succeeded. */
  error: unknown;
  fee: bigint;
  lamports: { before: bigint[]; after: bigint[] };
  tokens: { before: TokenBalance[]; after: TokenBalance[] };
  /** The transaction may have moved tokens, and the node does not tell their balances. `tokens` is then empty. */
  lacksTokens: boolean;
}

/** Refuses a transaction that does not add up. */
export function parseTransaction(answer: unknown, slot: number): Transaction {
  const { transaction, meta, version = 'legacy' } = parseAnswer(transactionSchema, answer, 'transaction');
  if (version !== 'legacy' && version > NEWEST_VERSION) throw newerVersion(slot);

  const listed = transaction.accountKeys ?? transaction.message?.accountKeys ?? [];
  const { writable = [], readonly = [] } = (typeof listed[0] === 'string' && meta.loadedAddresses) || {};
  const keys = [
    ...listed.map((key) => (typeof key === 'string' ? key : key.pubkey)),
    ...writable,
    ...readonly,
  ];
  const lamports = { before: meta.preBalances.map(BigInt), after: meta.postBalances.map(BigInt) };
  const { preTokenBalances: before, postTokenBalances: after } = meta;
  const tokens = before && after ? { before, after } : { before: [], after: [] };
  const lacksTokens = !(before && after) && meta.err === null && mayMoveTokens(keys);
  const fee = BigInt(meta.fee);
  const isWhole =
    [lamports.before, lamports.after].every(({ length }) => length === keys.length) &&
    [...tokens.before, ...tokens.after].every(({ accountIndex }) => accountIndex < keys.length);
  // The balances fall by exactly the fee, except in the years when rent was burnt too.
  if (!isWhole || sumOf(lamports.before) - sumOf(lamports.after) < fee)
    throw new ProviderError('bad_data', `Provider sent a transaction in slot ${slot} that does not add up.`);

  const { signatures } = transaction;
  const signers = keys.slice(0, signatures.length);
  return {
    signature: signatures[0] as string,
    keys,
    signers,
    error: meta.err,
    fee,
    lamports,
    tokens,
    lacksTokens,
  };
}

/** No token moves without its program among a transaction's keys. */
export function mayMoveTokens(keys: string[]): boolean {
  return keys.some((key) => TOKEN_PROGRAMS.includes(key));
}

/** A node gives a transaction so where it has not stored what became of it. */
export function lacksOutcome(answer: unknown): boolean {
  return (answer as { meta?: unknown } | null)?.meta === null;
}

/** For an answer that `parseTransaction` has taken. */
export function messageIn(answer: unknown): unknown {
  return (answer as { transaction: { message?: unknown } }).transaction.message;
}

export function newerVersion(slot?: number): ProviderError {
  const where = slot === undefined ? 'The chain' : `Slot ${slot}`;
  return new MisconfiguredError(
    'unfit',
    `${where} holds a transaction of a version above ${NEWEST_VERSION}, which this release cannot read. Nothing is skipped: upgrade asset-sync.`,
  );
}

function sumOf(amounts: bigint[]): bigint {
  return amounts.reduce((sum, amount) => sum + amount, 0n);
}
