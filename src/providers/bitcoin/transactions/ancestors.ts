import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Call } from '../../call';
import type { Ancestor } from '../../transactions/execution';
import { textOf } from '../../transport/http-answer';
import type { ParseBody } from '../../transport/rpc-replies';
import type { Coin, Outpoint, Transaction } from '../blocks/block';
import type { BitcoinNode } from '../node/bitcoin-node';
import { spellOutpoint } from './outpoints';
import { decodeTransaction } from './signed';

/** Bounds the calls, and what is stored with a watch. A mempool takes chains of 25, or clusters of 64. */
const MAX = { asked: 200, inputs: 2000 };

const pendingSchema = z.object({ hex: z.string(), blockhash: z.null().optional() });
/** The usual parser drops a transaction's bytes. */
const keepingHex: ParseBody = (bytes) => JSON.parse(textOf(bytes));

/**
 * The pending transactions whose outputs these inputs spend, directly or through others, beyond the `known` ones. A node
 * forgets one as soon as it is replaced, so they must be learnt early.
 */
export async function pendingAncestorsOf(
  node: BitcoinNode,
  inputs: Outpoint[],
  known: Ancestor[],
  call: Call,
): Promise<Ancestor[]> {
  const found: Ancestor[] = [];
  const asked = new Set(known.map(({ txHash }) => txHash));
  let room = known.reduce((left, each) => left - each.inputs.length, MAX.inputs);
  for (let spent = inputs; spent.length > 0;) {
    const txids = [...new Set(spent.map(({ txid }) => txid))]
      .filter((txid) => !asked.has(txid))
      .slice(0, Math.max(0, MAX.asked - asked.size));
    const answers = await node.rpc.callEach(
      txids.map((txid) => ({ method: 'getrawtransaction', params: [txid, true], parse: keepingHex })),
      call,
    );
    spent = [];
    for (const [index, txid] of txids.entries()) {
      asked.add(txid);
      // The id is a hash of the bytes, so no endpoint can invent inputs whose spending would pass for proof.
      const parent = decodeTransaction(pendingSchema.safeParse(answers[index]).data?.hex ?? '', node.network);
      if (parent?.txid !== txid || parent.inputs.length > room) continue;
      room -= parent.inputs.length;
      found.push({
        txHash: txid,
        inputs: parent.inputs.map(spellOutpoint),
        outputs: digestOf(parent.outputs),
      });
      spent.push(...parent.inputs);
    }
  }
  return found;
}

/** The ancestor itself does not, nor does a copy with other signatures, on which a wallet may build the payment again. */
export function replacesAncestor({ txid, inputs, outputs }: Transaction, ancestor: Ancestor): boolean {
  const spent = inputs.map(spellOutpoint);
  if (txid === ancestor.txHash || !spent.some((input) => ancestor.inputs.includes(input))) return false;
  return spent.join() !== ancestor.inputs.join() || digestOf(outputs) !== ancestor.outputs;
}

function digestOf(outputs: Coin[]): string {
  return hash('sha256', outputs.map(({ address, amount }) => `${address ?? ''}:${amount}`).join());
}
