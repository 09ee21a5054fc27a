import { createHash } from 'node:crypto';
import { base58 } from '@scure/base';
import { LRUCache } from 'lru-cache';
import type { Call } from '../../call';
import { InconsistentError, ProviderError } from '../../provider-error';
import { chunks } from '../../reading/chunks';
import type { Signed } from '../blocks/signatures';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { isAddress } from '../solana-spelling';
import { readAccounts } from '../state/accounts';
import type { Search } from './block-search';
import { type Blockhashes, recentBlockhashes } from './blockhashes';
import {
  type Instruction,
  messageOf,
  nonceInputOf,
  parseNonceInput,
  SYSTEM,
  systemNumberOf,
} from './message';

/** Where a nonce account has its value. */
const VALUE = { offset: 40, length: 32 };
/** Of a nonce account's transactions, this many are searched on each side of a slot. */
const NEIGHBOURS = 500;
const TRANSACTIONS_AT_ONCE = 4;
/** A blockhash's life, with room for skipped slots. */
const LIFE_SLOTS = 512;

/** What a transaction that names a nonce account did to it. */
interface Use {
  /** The nonce that it names, if it looks durable. That may be an ordinary blockhash all the same. */
  named: string | undefined;
  /** It succeeded, and gave the account a new value or closed it. */
  changes: boolean;
  /** The value that any nonce gets in its block. */
  nextValue: string;
}

/** Of the inputs that their nonce accounts still hold, the slot in which they do. */
export async function unusedAmong(
  node: SolanaNode,
  inputs: string[],
  commitment: 'finalized' | 'processed',
  call: Call,
): Promise<Map<string, number>> {
  if (inputs.length === 0) return new Map();
  const accounts = inputs.map((input) => parseNonceInput(input).account);
  const states = await readAccounts(node, accounts, { commitment, dataSlice: VALUE }, call);
  const held = states.map(({ account, slot }, index): [string, number] => {
    const value = base58.encode(Buffer.from(account?.data[0] ?? '', 'base64'));
    return [`${accounts[index] ?? ''}:${value}`, slot];
  });
  return new Map(held);
}

/** `unknown` if it is a nonce that is used up, or is newer than the node. */
export type ValueKind = 'nonce' | 'blockhash' | 'unknown';

/** What the value in an input is. A transaction's bytes do not tell. */
export async function kindOfValue(node: SolanaNode, input: string, call: Call): Promise<ValueKind> {
  if ((await unusedAmong(node, [input], 'processed', call)).has(input)) return 'nonce';
  return (await recentBlockhashes(node, call)).has(parseNonceInput(input).value) ? 'blockhash' : 'unknown';
}

/** Finds the transaction that used a durable nonce. What has been read is kept, so a search goes on where it stopped. */
export class Nonces {
  /** By account and signature. */
  private readonly uses = new LRUCache<string, Use>({ max: 20_000 });

  constructor(
    private readonly node: SolanaNode,
    private readonly blockhashes: Blockhashes,
  ) {}

  /** Searches the account's history outwards from a slot. Undefined if that proves nothing, or not yet. */
  async userOf(input: string, nearSlot: number, search: Search): Promise<Signed | undefined> {
    const { account } = parseNonceInput(input);
    const history = await this.node.signatures.around(
      account,
      nearSlot,
      NEIGHBOURS,
      search.finalSlot,
      search.call,
    );
    const middle = history.filter(({ slot }) => slot <= nearSlot).length - 0.5;
    const unread = [...history.entries()]
      .filter(([, { signature }]) => !this.uses.has(account + signature))
      .sort(([a], [b]) => Math.abs(a - middle) - Math.abs(b - middle))
      .map(([, { signature }]) => signature);

    for (const signatures of [[], ...chunks(unread, TRANSACTIONS_AT_ONCE)]) {
      if (signatures.length > 0) await this.read(account, signatures, search);
      const user = await this.userIn(history, input, search);
      if (user || search.readsLeft <= 0) return user;
    }
    return undefined;
  }

  private async userIn(history: Signed[], input: string, search: Search): Promise<Signed | undefined> {
    const { account, value } = parseNonceInput(input);
    const uses = history.map(({ signature }) => this.uses.get(account + signature));
    // A durable transaction names the value, and uses it even if it fails.
    const durable = history[uses.findIndex((use) => use?.named === input)];
    if (durable) return durable;

    // An ordinary transaction can advance the nonce too. It is then the first change after the one that gave this value.
    const giver = uses.findLastIndex((use) => use?.nextValue === value);
    const index = uses.findIndex((use, at) => at > giver && (!use || use.changes));
    const [use, next] = [uses[index], history[index]];
    if (giver < 0 || !use || !next) return undefined;
    if (use.named === undefined) return next;
    // If it names another nonce and no blockhash, the list lacks the transaction before it, which may be ours.
    const block = await this.blockhashes.find(
      parseNonceInput(use.named).value,
      next.slot,
      LIFE_SLOTS,
      search,
    );
    return block && next;
  }

  private async read(account: string, signatures: string[], search: Search): Promise<void> {
    search.readsLeft -= 2 * signatures.length;
    const found = await this.node.transactions(signatures, search.call);
    await Promise.all(
      found.map(async (mined) => {
        const message = mined && messageOf(mined);
        if (!message) throw new InconsistentError('Provider lacks a transaction that it has listed.');
        const { previousBlockhash } = await this.node.header(mined.slot, search.call);
        this.uses.set(account + mined.transaction.signature, {
          named: nonceInputOf(message),
          changes: message.instructions.some((each) => changesNonce(each, account, mined)),
          nextValue: nonceAfter(previousBlockhash),
        });
      }),
    );
  }
}

function changesNonce(instruction: Instruction, account: string, { transaction }: MinedTransaction): boolean {
  const { error, keys, lamports } = transaction;
  if (error !== null || instruction.accounts[0] !== account) return false;
  const number = systemNumberOf(instruction);
  const isClosed = lamports.after[keys.indexOf(account)] === 0n;
  return number === SYSTEM.advanceNonce || (number === SYSTEM.withdrawNonce && isClosed);
}

/** A nonce's value derives from the hash of the block before the one that sets it. */
function nonceAfter(blockhash: string): string {
  if (!isAddress(blockhash)) throw new ProviderError('bad_data', 'Provider sent a malformed blockhash.');
  return base58.encode(
    createHash('sha256').update('DURABLE_NONCE').update(base58.decode(blockhash)).digest(),
  );
}
