import { z } from 'zod';
import type { Call, LookUpResult, TransactionQuery, TransactionReader } from '../adapter';
import { parseAnswer, RefusalError } from '../provider-error';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import { ledgerNumber } from './events-page';
import type { StellarNode } from './stellar-node';

const answerSchema = z.union([
  z.object({ status: z.literal('NOT_FOUND') }),
  z.object({ status: z.enum(['SUCCESS', 'FAILED']), ledger: ledgerNumber }),
]);

/** The node finds a fee bump by its inner hash and by its outer one. */
export class StellarTransactions implements TransactionReader {
  constructor(private readonly pool: EndpointPool<StellarNode>) {}

  lookUp(queries: TransactionQuery[], call: Call): Promise<LookUpResult[]> {
    const requests = queries.map(({ txHash }) => ({ method: 'getTransaction', params: { hash: txHash } }));
    return this.pool.use(call, async (node) => {
      // A node that has fallen behind still answers NOT_FOUND, but fails this.
      await node.health(call);
      const answers = await node.rpc.callEach(requests, call);
      // One odd answer must not hold up the other watches. If none can be read, the endpoint is at fault.
      const isOdd = answers.map((answer) => !answerSchema.safeParse(answer).success);
      const isAtFault = isOdd.every(Boolean);
      return answers.map((answer, index) =>
        isOdd[index] && !isAtFault ? { kind: 'inconclusive' } : toLookUpResult(answer),
      );
    });
  }
}

export function toLookUpResult(answer: unknown): LookUpResult {
  if (answer instanceof RefusalError) return { kind: 'inconclusive' };
  const found = parseAnswer(answerSchema, answer, 'transaction');
  if (found.status === 'NOT_FOUND') return { kind: 'absent', sender: null };
  const error = found.status === 'FAILED' ? 'The transaction failed.' : null;
  return { kind: 'mined', blockHeight: found.ledger, blockHash: null, final: true, error, sender: null };
}
