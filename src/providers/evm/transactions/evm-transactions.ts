import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import type {
  Inclusion,
  LookUpResult,
  SignedTransaction,
  TransactionQuery,
} from '../../transactions/transaction-reader';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import type { EvmEndpoint } from '../evm-endpoint';
import type { HeadTracker } from '../node/head-tracker';
import { Examination } from './examination';
import { LookUp } from './look-up';
import { Trails } from './nonce-search';
import { readSignedOnEvm } from './signed';

export class EvmTransactions extends PooledTransactionReader<EvmEndpoint> {
  readonly hasNonces = true;
  /** By endpoint, since one may keep state that another lacks. */
  private readonly trails: Trails[] = [];

  constructor(
    pool: EndpointPool<EvmEndpoint>,
    private readonly heads: HeadTracker,
    private readonly network: string | null,
  ) {
    super(pool);
  }

  readSigned(raw: string, assets: Asset[]): Promise<SignedTransaction> {
    return readSignedOnEvm(raw, this.network, assets);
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
    const trails = (this.trails[number] ??= new Trails());
    const results = await new LookUp(node, { ...tip, confirmable }, trails, call).run(queries);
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
