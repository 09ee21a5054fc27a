import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import type { Inclusion, LookUpResult, TransactionQuery } from '../../transactions/transaction-reader';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import type { EvmEndpoint } from '../evm-endpoint';
import type { HeadTracker } from '../node/head-tracker';
import { Examination } from './examination';
import { LookUp } from './look-up';

export class EvmTransactions extends PooledTransactionReader<EvmEndpoint> {
  readonly hasNonces = true;

  constructor(
    pool: EndpointPool<EvmEndpoint>,
    private readonly heads: HeadTracker,
  ) {
    super(pool);
  }

  protected async lookUpOn(
    { node, number }: EvmEndpoint,
    queries: TransactionQuery[],
    call: Call,
    scannedHeight: number | null,
  ): Promise<LookUpResult[]> {
    const head = await node.latest(call);
    const tip = { head: head.number, headHash: head.hash };
    const { confirmable } = await this.heads.finalHeights(node, tip, call);
    const results = await new LookUp(node, { ...tip, confirmable }, call).run(queries);
    // A false head would make a block final that a reorg can still take away.
    if (results.some((result) => 'final' in result && result.final))
      await this.pool.checkHead(number, tip.head, scannedHeight, call);
    return results;
  }

  /** With a quorum above 1, each endpoint must also call the block final. At 1 that is skipped, so that a slower endpoint's answer still counts. */
  protected async examineOn(
    endpoint: EvmEndpoint,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<Examined[]> {
    const [examined, finalHeight] = await Promise.all([
      new Examination(endpoint, assets, call).run(inclusions),
      endpoint.chain.quorum > 1 ? endpoint.finalHeight(call) : Infinity,
    ]);
    return inclusions.map(({ blockHeight }, index) =>
      blockHeight > finalHeight ? 'behind' : (examined[index] ?? null),
    );
  }
}
