import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer, ProviderError, RefusalError } from '../../provider-error';
import { lacksMethod } from '../../transport/rpc-replies';
import type { Coin, Outpoint } from '../blocks/block';
import type { BitcoinNode } from '../node/bitcoin-node';
import { CODES, isRefusal } from '../node/error-codes';
import { coinSchema, hashSchema, toCoin } from '../node/wire';

/** A transaction that is not mined. A node does not say whose coins it spends. */
export interface PendingTransaction {
  inputs: Outpoint[];
  outputs: Coin[];
}

export type IndexAnswer =
  | { kind: 'pending'; transaction: PendingTransaction }
  /** Only a node with `txindex` names the block, which may have left its chain. */
  | { kind: 'indexed'; blockHash: string }
  /** Unless `isIndexed`, the transaction may be in any block. */
  | { kind: 'unknown'; isIndexed: boolean };

const outpointSchema = z.object({ txid: hashSchema, vout: z.int().min(0) });
const placeSchema = z.object({ txid: hashSchema, blockhash: hashSchema.nullish() });
const pendingSchema = z.object({ vin: z.array(outpointSchema).min(1), vout: z.array(coinSchema) });
const spendersSchema = z.array(z.object({ spendingtxid: hashSchema.nullish() }));

/** The words of a node whose `txindex` is complete. */
const IN_NO_BLOCK = /No such mempool or blockchain transaction/;

/** What the node knows of these transactions by their ids alone, in order. */
export async function askById(node: BitcoinNode, txids: string[], call: Call): Promise<IndexAnswer[]> {
  const answers = await node.rpc.callEach(
    txids.map((txid) => ({ method: 'getrawtransaction', params: [txid, true] })),
    call,
  );
  return answers.map((answer, index): IndexAnswer => {
    if (isRefusal(answer, CODES.notFound))
      return { kind: 'unknown', isIndexed: answer.says(IN_NO_BLOCK) !== null };
    if (answer instanceof RefusalError) throw answer;

    const { txid, blockhash } = parseAnswer(placeSchema, answer, 'transaction');
    if (txid !== txids[index]) throw new ProviderError('bad_data', 'Provider sent another transaction.');
    if (blockhash) return { kind: 'indexed', blockHash: blockhash };
    const { vin, vout } = parseAnswer(pendingSchema, answer, 'transaction');
    return {
      kind: 'pending',
      transaction: { inputs: vin, outputs: vout.map((each) => toCoin(each, node.network)) },
    };
  });
}

/**
 * For each list, whether a pending transaction spends one of its outputs. Null where the node has failed to say.
 * A node that lacks the method, as before version 24, will never say, so its lists count as not being spent.
 */
export async function areBeingSpent(
  node: BitcoinNode,
  lists: Outpoint[][],
  call: Call,
): Promise<(boolean | null)[]> {
  const answers = await node.rpc.callEach(
    lists.map((outpoints) => ({ method: 'gettxspendingprevout', params: [outpoints] })),
    call,
  );
  return answers.map((answer, index) => {
    if (answer instanceof RefusalError) return lacksMethod(answer) ? false : null;
    const spenders = spendersSchema.safeParse(answer).data ?? [];
    if (spenders.some(({ spendingtxid }) => spendingtxid)) return true;
    return spenders.length === lists[index]?.length ? false : null;
  });
}
