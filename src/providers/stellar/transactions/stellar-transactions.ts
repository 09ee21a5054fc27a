import { z } from 'zod';
import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { parseAnswer, RefusalError } from '../../provider-error';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import {
  type Inclusion,
  INCONCLUSIVE,
  type LookUpResult,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { ledgerNumber } from '../contract-events/events-page';
import type { StellarNode } from '../stellar-node';
import { answerOf } from './stellar-execution';

const answerSchema = z.union([
  z.object({
    status: z.literal('NOT_FOUND'),
    latestLedger: ledgerNumber.nullish(),
    oldestLedger: ledgerNumber.nullish(),
  }),
  z.object({ status: z.enum(['SUCCESS', 'FAILED']), ledger: ledgerNumber }),
]);

/** The node finds a fee bump by its inner hash and by its outer one. */
export class StellarTransactions extends PooledTransactionReader<StellarNode> {
  readonly hasNonces = false;

  protected async lookUpOn(
    node: StellarNode,
    queries: TransactionQuery[],
    call: Call,
  ): Promise<LookUpResult[]> {
    // A node that has fallen behind still answers NOT_FOUND, but fails its health check.
    await node.health(call);
    const answers = await getTransactions(node, queries, call);
    // One odd answer must not delay the other watches. If none can be read, the endpoint is at fault.
    const isOdd = answers.map((answer) => !answerSchema.safeParse(answer).success);
    const isAtFault = isOdd.every(Boolean);
    return answers.map((answer, index) =>
      isOdd[index] && !isAtFault ? INCONCLUSIVE : toLookUpResult(answer),
    );
  }

  protected async examineOn(
    node: StellarNode,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<Examined[]> {
    const answers = await getTransactions(node, inclusions, call);
    const [first] = answers;
    if (answers.every((answer) => answer instanceof RefusalError)) throw first as RefusalError;
    return inclusions.map(({ blockHeight }, index): Examined => {
      const found = answerSchema.safeParse(answers[index]).data;
      if (!found) return null;
      if (found.status !== 'NOT_FOUND') {
        if (found.ledger !== blockHeight) return { kind: 'denied' };
        return answerOf(answers[index], assets, node.passphrase);
      }
      if ((found.latestLedger ?? 0) < blockHeight) return 'behind';
      return (found.oldestLedger ?? Infinity) <= blockHeight ? { kind: 'denied' } : null;
    });
  }
}

function getTransactions(node: StellarNode, wanted: { txHash: string }[], call: Call): Promise<unknown[]> {
  const requests = wanted.map(({ txHash }) => ({ method: 'getTransaction', params: { hash: txHash } }));
  return node.rpc.callEach(requests, call);
}

export function toLookUpResult(answer: unknown): LookUpResult {
  if (answer instanceof RefusalError) return INCONCLUSIVE;
  const found = parseAnswer(answerSchema, answer, 'transaction');
  if (found.status === 'NOT_FOUND') return { kind: 'absent', sent: null };
  return { kind: 'mined', blockHeight: found.ledger, blockHash: null, final: true, sent: null };
}
