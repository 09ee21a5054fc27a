import { z } from 'zod';
import { type AssetConfig, type ChainConfig, enabledAssets } from '../../../domain';
import { type Call, withProviderTimeout } from '../../call';
import type { FollowedNode } from '../../pooled-adapter';
import {
  InconsistentError,
  MisconfiguredError,
  parseAnswer,
  ProviderError,
  RefusalError,
} from '../../provider-error';
import { DecimalsCheck } from '../../reading/decimals-check';
import { mapConcurrently } from '../../reading/map-concurrently';
import type { JsonRpc } from '../../transport/json-rpc';
import type { Head } from '../../transport/pool/head-check';
import { Signatures } from '../blocks/signatures';
import { Mints } from '../state/mints';
import { timeNear } from './block-time';
import { isRefusal, LAGGING, NEWER_VERSION, NO_BLOCK, NO_HISTORY } from './error-codes';
import { assertKeeps, MissingBlockError } from './history';
import {
  type Header,
  headerSchema,
  lacksOutcome,
  messageIn,
  newerVersion,
  NEWEST_VERSION,
  parseTransaction,
  slotSchema,
  type Transaction,
} from './wire';

export const FINALIZED = { commitment: 'finalized' };
const READABLE = { ...FINALIZED, maxSupportedTransactionVersion: NEWEST_VERSION };

const HEADERS_AT_ONCE = 4;

const placeSchema = z.object({ slot: slotSchema, blockTime: z.int().nullish() });

type Details = 'full' | 'accounts' | 'signatures' | 'none';

interface Placed {
  slot: number;
  /** In seconds. The chain's first months have none. */
  blockTime?: number | null;
}

export interface MinedTransaction extends Placed {
  transaction: Transaction;
  /** Its instructions and blockhash, unparsed, since only a watch needs them. A block has them only in `full`. */
  message?: unknown;
}

/** One Solana endpoint. All that it is asked about is finalized. */
export class SolanaNode implements FollowedNode {
  readonly mints = new Mints(this.ask.bind(this));
  readonly signatures = new Signatures(this.ask.bind(this));
  private readonly decimals = new DecimalsCheck((mint, call) => this.mints.decimals(mint, call));

  constructor(
    private readonly rpc: JsonRpc,
    private readonly chain: ChainConfig,
  ) {}

  async verify(call: Call): Promise<void> {
    await this.checkNetwork(call);
    await this.checkAssets(enabledAssets(this.chain), call);
  }

  async ping(call: Call): Promise<number> {
    await this.checkNetwork(call);
    return this.finalSlot(call);
  }

  async head(call: Call): Promise<Head> {
    const height = await this.finalSlot(call);
    const { blockTime } = await this.header(height, call);
    return { height, timeMs: blockTime ? blockTime * 1000 : null };
  }

  tryBatch(calls: number, call: Call): Promise<number> {
    return this.rpc.tryBatch({ method: 'getSlot', params: [FINALIZED] }, calls, call);
  }

  async finalSlot(call: Call): Promise<number> {
    return parseAnswer(slotSchema, await this.ask('getSlot', [FINALIZED], call), 'slot');
  }

  async claimedOldestSlot(call: Call): Promise<number> {
    return parseAnswer(slotSchema, await this.ask('getFirstAvailableBlock', [], call), 'slot');
  }

  /** Costs no call for an asset that has passed before. */
  async checkAssets(assets: AssetConfig[], call: Call): Promise<void> {
    for (const asset of assets) await this.decimals.assert(asset, call);
  }

  /** The slots that the node says have a block, in order. The node may leave some out. */
  async slotsWithBlocks(from: number, to: number, call: Call): Promise<number[]> {
    const answer = await this.ask('getBlocks', [from, to, FINALIZED], call);
    const slots = new Set(parseAnswer(z.array(slotSchema), answer, 'slots'));
    return [...slots].filter((slot) => slot >= from && slot <= to).sort((a, b) => a - b);
  }

  async header(slot: number, call: Call): Promise<Header> {
    return parseAnswer(headerSchema, await this.block(slot, 'none', call), 'block');
  }

  /** Undefined if the node serves no block there. */
  async findHeader(slot: number, call: Call): Promise<Header | undefined> {
    const answer = await this.findBlock(slot, 'none', call);
    return answer === null ? undefined : parseAnswer(headerSchema, answer, 'block');
  }

  /** For a slot that is known to have a block. With `accounts`, the block has balances, and no instructions or logs. */
  async block(slot: number, details: Details, call: Call): Promise<unknown> {
    const answer = await this.findBlock(slot, details, call);
    if (answer !== null) return answer;
    await assertKeeps(this, slot, call);
    throw new MissingBlockError(slot);
  }

  /** In order. Undefined for a transaction that the node lacks. */
  async transactions(signatures: string[], call: Call): Promise<(MinedTransaction | undefined)[]> {
    const answers = await this.askEach(
      'getTransaction',
      signatures.map((signature) => [signature, { ...READABLE, encoding: 'json' }]),
      call,
    );
    return mapConcurrently([...answers.entries()], HEADERS_AT_ONCE, async ([index, answer]) => {
      if (answer === null || lacksOutcome(answer)) return undefined;
      const { slot, blockTime } = parseAnswer(placeSchema, answer, 'transaction');
      const transaction = parseTransaction(answer, slot);
      if (transaction.signature !== signatures[index])
        throw new ProviderError('bad_data', 'Provider sent another transaction.');
      const message = messageIn(answer);
      return { slot, blockTime: blockTime ?? (await timeNear(this, slot, call)), transaction, message };
    });
  }

  async ask(method: string, params: unknown[], call: Call): Promise<unknown> {
    return (await this.askEach(method, [params], call))[0];
  }

  async askEach(method: string, paramsOfEach: unknown[][], call: Call): Promise<unknown[]> {
    const answers = await this.rpc.callEach(
      paramsOfEach.map((params) => ({ method, params })),
      call,
    );
    return answers.map((answer) => resultOf(answer));
  }

  private async findBlock(slot: number, transactionDetails: Details, call: Call): Promise<unknown> {
    const encoding = transactionDetails === 'full' ? 'json' : 'jsonParsed';
    const params = [slot, { ...READABLE, encoding, transactionDetails, rewards: false }];
    const own = transactionDetails === 'none' ? call : withProviderTimeout(call);
    const [answer] = await this.rpc.callEach([{ method: 'getBlock', params }], own);
    return isRefusal(answer, NO_BLOCK) ? null : resultOf(answer, slot);
  }

  private async checkNetwork(call: Call): Promise<void> {
    const hash = parseAnswer(z.string(), await this.ask('getGenesisHash', [], call), 'genesis hash');
    if (hash === this.chain.network) return;
    throw new MisconfiguredError(
      'wrong_network',
      'Provider is on the wrong network: its genesis hash is not the configured one.',
    );
  }
}

function resultOf(answer: unknown, slot?: number): unknown {
  if (!(answer instanceof RefusalError)) return answer;
  const code = answer.rpcCode ?? 0;
  if (NEWER_VERSION.includes(code)) throw newerVersion(slot);
  if (LAGGING.includes(code)) throw new InconsistentError('Provider is behind the chain.');
  if (NO_HISTORY.includes(code))
    throw new MisconfiguredError(
      'unfit',
      'Provider keeps no history. Its node needs --enable-rpc-transaction-history.',
    );
  throw answer;
}
