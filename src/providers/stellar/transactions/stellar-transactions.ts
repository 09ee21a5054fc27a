import { z } from 'zod';
import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { parseAnswer, RefusalError } from '../../provider-error';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import {
  type Inclusion,
  INCONCLUSIVE,
  type LookUpResult,
  type SignedTransaction,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { ledgerNumber } from '../contract-events/events-page';
import type { StellarNode } from '../stellar-node';
import { Absences, type Missing } from './absences';
import { parseSequenceNumber, usesUp } from './envelope';
import { readSignedOnStellar } from './signed';
import { answerOf, minedEnvelopeOf } from './stellar-execution';

const answerSchema = z.union([
  z.object({
    status: z.literal('NOT_FOUND'),
    latestLedger: ledgerNumber.nullish(),
    latestLedgerCloseTime: ledgerNumber.nullish().catch(null),
    oldestLedger: ledgerNumber.nullish(),
  }),
  z.object({ status: z.enum(['SUCCESS', 'FAILED']), ledger: ledgerNumber }),
]);

/** The node finds a fee bump by its inner hash and by its outer one. */
export class StellarTransactions extends PooledTransactionReader<StellarNode> {
  readonly hasNonces = false;
  private readonly absences = new Map<StellarNode, Absences>();

  readSigned(raw: string, assets: Asset[]): Promise<SignedTransaction> {
    return Promise.resolve().then(() => readSignedOnStellar(raw, assets, this.pool.preferred.passphrase));
  }

  protected async lookUpOn(
    node: StellarNode,
    queries: TransactionQuery[],
    call: Call,
  ): Promise<LookUpResult[]> {
    // A node that has fallen behind still answers NOT_FOUND, but fails its health check.
    const health = await node.health(call);
    const answers = await getTransactions(node, queries, call);
    // One odd answer must not delay the other watches. If none can be read, the endpoint is at fault.
    const isOdd = answers.map((answer) => !answerSchema.safeParse(answer).success);
    const isAtFault = isOdd.every(Boolean);
    const results = answers.map((answer, index) =>
      isOdd[index] && !isAtFault ? INCONCLUSIVE : toLookUpResult(answer),
    );

    const missing = queries.flatMap((query, index): (Missing & { index: number })[] => {
      const [found, input] = [answerSchema.safeParse(answers[index]).data, query.inputs?.[0]];
      if (found?.status !== 'NOT_FOUND' || input === undefined) return [];
      const latest = {
        height: found.latestLedger ?? health.latestLedger,
        timeMs: (found.latestLedgerCloseTime ?? 0) * 1000,
      };
      return [{ index, query, input, oldestLedger: found.oldestLedger ?? health.oldestLedger, latest }];
    });
    const absences = this.absences.get(node) ?? new Absences(node);
    this.absences.set(node, absences);
    const decided = await absences.decide(missing, call);
    for (const [place, { index }] of missing.entries()) results[index] = decided[place] ?? INCONCLUSIVE;
    return results;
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
    return inclusions.map(({ blockHeight, spendsOneOf: [input] = [] }, index): Examined => {
      const found = answerSchema.safeParse(answers[index]).data;
      if (!found) return null;
      if (found.status !== 'NOT_FOUND') {
        if (found.ledger !== blockHeight) return { kind: 'denied' };
        if (input !== undefined) {
          const mined = minedEnvelopeOf(answers[index], node.passphrase);
          if (!mined) return null;
          if (!usesUp(mined.envelope, mined.hasFailed, parseSequenceNumber(input))) return { kind: 'denied' };
        }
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
