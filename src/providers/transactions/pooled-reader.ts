import type { Asset } from '../../domain';
import type { Call } from '../call';
import { InconsistentError, ProviderError } from '../provider-error';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import type { Node } from '../transport/pool/member';
import {
  type Inclusion,
  type InclusionAnswer,
  INCONCLUSIVE,
  type LookUpResult,
  type SignedTransaction,
  type TransactionQuery,
  type TransactionReader,
} from './transaction-reader';

/** `behind` if the node has not reached the reported block yet. */
export type Examined = InclusionAnswer | 'behind' | null;

/** Chooses endpoints for a family that says how to ask one. */
export abstract class PooledTransactionReader<N extends Node> implements TransactionReader {
  abstract readonly hasNonces: boolean;

  constructor(protected readonly pool: EndpointPool<N>) {}

  abstract readSigned(raw: string, assets: Asset[], call: Call): Promise<SignedTransaction>;

  protected abstract lookUpOn(
    node: N,
    queries: TransactionQuery[],
    call: Call,
    scannedHeight: number | null,
  ): Promise<LookUpResult[]>;

  protected abstract examineOn(
    node: N,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<Examined[]>;

  lookUp(
    queries: TransactionQuery[],
    call: Call,
    scannedHeight: number | null = null,
  ): Promise<{ endpoint: number; results: LookUpResult[] }> {
    return this.pool.use(call, async (node, own, endpoint) => ({
      endpoint,
      results: await this.lookUpOn(node, queries, own, scannedHeight),
    }));
  }

  async lookUpAt(
    endpoint: number,
    queries: TransactionQuery[],
    call: Call,
    scannedHeight: number | null = null,
  ): Promise<LookUpResult[]> {
    const results = await this.pool.consult(endpoint, call, (node, own) =>
      this.lookUpOn(node, queries, own, scannedHeight),
    );
    return results instanceof ProviderError ? queries.map(() => INCONCLUSIVE) : results;
  }

  async examine(
    endpoint: number,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<(InclusionAnswer | null)[]> {
    // Kept across the pool's tries, so that an endpoint which lags behind one inclusion still answers the others.
    const answers = new Map<Inclusion, InclusionAnswer | null>();
    await this.pool.consult(endpoint, call, async (node, own) => {
      const open = inclusions.filter(
        (inclusion) => !answers.has(inclusion) || isPartial(answers.get(inclusion)),
      );
      const examined = await this.examineOn(node, open, assets, own);
      for (const [index, inclusion] of open.entries()) {
        const answer = examined[index] ?? null;
        if (answer !== 'behind') answers.set(inclusion, answer ?? answers.get(inclusion) ?? null);
      }
      if (examined.includes('behind'))
        throw new InconsistentError('Provider is behind a watched transaction.');
      if (examined.some(isPartial))
        throw new InconsistentError('Provider has yet to trace a watched transaction.');
    });
    return inclusions.map((inclusion) => answers.get(inclusion) ?? null);
  }
}

function isPartial(answer: Examined | undefined): boolean {
  return typeof answer === 'object' && answer?.kind === 'executed' && answer.mayShowMore === true;
}
