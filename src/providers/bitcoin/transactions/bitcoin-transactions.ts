import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { PrunedError, unless } from '../../provider-error';
import { feeOf } from '../../transactions/execution';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import type {
  Inclusion,
  LookUpResult,
  SignedTransaction,
  TransactionQuery,
} from '../../transactions/transaction-reader';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import { COIN_DECIMALS } from '../bitcoin-settings';
import type { Network } from '../networks';
import type { BitcoinNode } from '../node/bitcoin-node';
import { executionOf } from './bitcoin-execution';
import { spendsAnyOf } from './block-search';
import { isFinal, lookUpOnBitcoin } from './look-up';
import { parseOutpoint, spellOutpoint } from './outpoints';
import { readSignedOnBitcoin } from './signed';

export class BitcoinTransactions extends PooledTransactionReader<BitcoinNode> {
  readonly hasNonces = false;
  readonly parseInput = (text: string): string => spellOutpoint(parseOutpoint(text));

  constructor(
    pool: EndpointPool<BitcoinNode>,
    private readonly network: Network,
  ) {
    super(pool);
  }

  readSigned(raw: string): Promise<SignedTransaction> {
    return Promise.resolve().then(() => readSignedOnBitcoin(raw, this.network));
  }

  protected lookUpOn(
    node: BitcoinNode,
    queries: TransactionQuery[],
    call: Call,
    scannedHeight: number | null,
  ): Promise<LookUpResult[]> {
    return lookUpOnBitcoin(node, queries, call, scannedHeight);
  }

  protected async examineOn(
    node: BitcoinNode,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<Examined[]> {
    const { height: head } = await node.head(call);
    const heights = new Set(
      inclusions.flatMap(({ blockHeight }) => (blockHeight <= head ? blockHeight : [])),
    );
    const own = await node.blocksAt([...heights], null, call);

    const answers = new Map<Inclusion, Examined>();
    // In the order of the blocks, so that each is fetched once.
    for (const inclusion of inclusions.toSorted((a, b) => a.blockHeight - b.blockHeight)) {
      const { blockHeight, blockHash } = inclusion;
      const isThere = own.some(({ height, hash }) => height === blockHeight && hash === blockHash);
      // Deny only once the node's own block there is final. A node that is stuck on a dead fork never gets that far.
      const otherwise: Examined = blockHeight > node.finalHeightAt(head) ? 'behind' : { kind: 'denied' };
      answers.set(inclusion, isThere ? await inBlock(node, inclusion, head, assets, call) : otherwise);
    }
    return inclusions.map((inclusion) => answers.get(inclusion) ?? null);
  }
}

async function inBlock(
  node: BitcoinNode,
  inclusion: Inclusion,
  head: number,
  assets: Asset[],
  call: Call,
): Promise<Examined> {
  const { txHash, blockHeight: height, blockHash, spendsOneOf, isDisputed } = inclusion;
  const ref = { height, hash: String(blockHash) };
  const block = await unless([PrunedError], node.blocks[isDisputed ? 'fetch' : 'get'](ref, call));
  if (!block) return null;

  const transaction = block.transactions.find(({ txid }) => txid === txHash);
  if (!transaction || (spendsOneOf && !spendsAnyOf(spendsOneOf)(transaction))) return { kind: 'denied' };
  if (node.chain.quorum > 1 && !isFinal({ block, transaction }, node, head)) return 'behind';
  const execution = executionOf(transaction, assets);
  const fee = feeOf(transaction.fee, assets, COIN_DECIMALS);
  return { kind: 'executed', basic: execution, full: execution, fee, reason: null };
}
