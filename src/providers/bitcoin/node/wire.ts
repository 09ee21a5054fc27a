import { z } from 'zod';
import { MAX_HEIGHT } from '../../../domain';
import { MisconfiguredError, parseAnswer, ProviderError } from '../../provider-error';
import { type Block, type Coin, type Input, sumOf, type Transaction } from '../blocks/block';
import type { Network } from '../networks';
import { addressOfScript } from '../spelling/addresses';
import { toSatoshis } from './amounts';

// A gateway may write null for a field that a node leaves out.

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);
export const heightSchema = z.int().min(0).max(MAX_HEIGHT);

export const coinSchema = z.object({
  value: z.string(),
  scriptPubKey: z.object({ address: z.string().nullish(), hex: z.string().nullish() }),
});

export const headerSchema = z.object({
  hash: hashSchema,
  height: heightSchema,
  time: z.int().min(0),
  previousblockhash: hashSchema.nullish(),
  nTx: z.int().nullish(),
});

const transactionSchema = z.object({
  txid: hashSchema,
  vin: z
    .array(
      z.object({
        coinbase: z.string().nullish(),
        txid: z.string().nullish(),
        vout: z.number().nullish(),
        prevout: coinSchema.nullish(),
      }),
    )
    .min(1),
  vout: z.array(coinSchema.extend({ n: z.number() })).min(1),
  fee: z.string().nullish(),
});

/** The answer to `getblock` at verbosity 1. */
export const listedBlockSchema = headerSchema.extend({ tx: z.array(hashSchema).min(1) });

/** A block's transactions are checked one by one, so that the copies which that makes are short-lived. */
const blockSchema = headerSchema.extend({ tx: z.array(z.unknown()).min(1) });

type WireTransaction = z.output<typeof transactionSchema>;

/** Reads the answer to `getblock` at verbosity 3, and refuses one that does not add up. */
export function parseBlock(answer: unknown, network: Network): Block {
  const { hash, height, time, previousblockhash, nTx, tx } = parseAnswer(blockSchema, answer, 'block');
  const transactions = tx.map((each, place) =>
    toTransaction(parseAnswer(transactionSchema, each, 'transaction'), place === 0, network),
  );
  const distinct = new Set(transactions.map(({ txid }) => txid)).size;
  if (distinct !== tx.length || distinct !== (nTx ?? distinct))
    throw malformed('does not list each of its transactions once');

  return {
    hash,
    height,
    timeMs: time * 1000,
    parentHash: previousblockhash ?? null,
    transactions,
    coinCount: transactions.reduce((count, { inputs, outputs }) => count + inputs.length + outputs.length, 0),
  };
}

/** Where the node names no address, the script decides. Old nodes list `addresses`, with keys that are no payees. */
export function toCoin({ value, scriptPubKey }: z.output<typeof coinSchema>, network: Network): Coin {
  const { address, hex } = scriptPubKey;
  const amount = toSatoshis(value);
  if (address) return { address, amount };
  if (typeof hex !== 'string')
    throw new ProviderError('bad_data', 'Provider sent an output with neither an address nor a script.');
  return { address: addressOfScript(hex, network), amount };
}

function toTransaction(wire: WireTransaction, isFirst: boolean, network: Network): Transaction {
  const { txid, vin, vout } = wire;
  if (vout.some(({ n }, place) => n !== place)) throw malformed('lacks an output');
  const outputs = vout.map((output) => toCoin(output, network));

  if (isFirst !== (typeof vin[0]?.coinbase === 'string')) throw malformed('has its reward out of place');
  if (isFirst) return { txid, inputs: [], outputs, fee: 0n };

  const inputs = vin.map((input) => toInput(input, network));
  const fee = sumOf(inputs) - sumOf(outputs);
  if (fee < 0n || (typeof wire.fee === 'string' && toSatoshis(wire.fee) !== fee))
    throw malformed('has a transaction that does not add up');
  return { txid, inputs, outputs, fee };
}

function toInput({ txid, vout, prevout }: WireTransaction['vin'][number], network: Network): Input {
  if (!txid || typeof vout !== 'number') throw malformed('has an input that spends nothing');
  // An older node takes verbosity 3 without a word, and answers as for 2.
  if (!prevout) {
    throw new MisconfiguredError(
      'unfit',
      "Provider leaves prevout out of a block's inputs, so spending cannot be seen. It needs Bitcoin Core 23 or later, with the block's undo data.",
    );
  }
  const { address, amount } = toCoin(prevout, network);
  return { txid, vout, address, amount };
}

function malformed(fault: string): ProviderError {
  return new ProviderError('bad_data', `Provider sent a block that ${fault}.`);
}
