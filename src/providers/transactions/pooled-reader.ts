import type { Asset } from '../../domain';
import type { Call } from '../call';
import { InconsistentError, ProviderError } from '../provider-error';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import type { Node } from '../transport/pool/member';
import {
  type Claim,
  INCONCLUSIVE,
  type LookUpResult,
  type Statement,
  type TransactionQuery,
  type TransactionReader,
} from './transaction-reader';

/** `behind` if the node has not reached the claim's block yet. */
export type Examined = Statement | 'behind' | null;

/** Chooses endpoints for a family that says how to ask one. */
export abstract class PooledTransactionReader<N extends Node> implements TransactionReader {
  abstract readonly hasNonces: boolean;

  constructor(protected readonly pool: EndpointPool<N>) {}

  protected abstract lookUpOn(
    node: N,
    queries: TransactionQuery[],
    call: Call,
    scannedHeight: number | null,
  ): Promise<LookUpResult[]>;

  protected abstract examineOn(node: N, claims: Claim[], assets: Asset[], call: Call): Promise<Examined[]>;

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
    claims: Claim[],
    assets: Asset[],
    call: Call,
  ): Promise<(Statement | null)[]> {
    // Kept across the pool's tries, so that an endpoint which lags behind one claim still answers the others.
    const answers = new Map<Claim, Statement | null>();
    await this.pool.consult(endpoint, call, async (node, own) => {
      const open = claims.filter((claim) => !answers.has(claim) || isPartial(answers.get(claim)));
      const examined = await this.examineOn(node, open, assets, own);
      for (const [index, claim] of open.entries()) {
        const answer = examined[index] ?? null;
        if (answer !== 'behind') answers.set(claim, answer ?? answers.get(claim) ?? null);
      }
      if (examined.includes('behind'))
        throw new InconsistentError('Provider is behind a watched transaction.');
      if (examined.some(isPartial))
        throw new InconsistentError('Provider has yet to trace a watched transaction.');
    });
    return claims.map((claim) => answers.get(claim) ?? null);
  }
}

function isPartial(answer: Examined | undefined): boolean {
  return typeof answer === 'object' && answer?.kind === 'executed' && answer.mayShowMore === true;
}
