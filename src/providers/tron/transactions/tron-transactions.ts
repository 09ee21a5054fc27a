import type { Asset } from '../../../domain';
import { withChildAbort, within } from '../../../platform/jobs';
import type { Call } from '../../call';
import { InconsistentError, ProviderError, PrunedError, unless } from '../../provider-error';
import { mapConcurrently } from '../../reading/map-concurrently';
import { feeOf } from '../../transactions/execution';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import {
  type Inclusion,
  INCONCLUSIVE,
  type LookUpResult,
  type SignedTransaction,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import type { TronNode } from '../node/tron-node';
import { type Header, isUnknown } from '../node/wire';
import { COIN_DECIMALS } from '../tron-settings';
import { BLOCK_MS, isOfAnotherChain } from './reference-block';
import { decodeSigned, refuse } from './signed';
import { executionOf, sentOf } from './tron-execution';

const AT_ONCE = 4;
/** A request waits no longer for a provider to tell the network. */
const NETWORK_CHECK_MS = 2000;
/** The network takes no transaction that expires later than this. */
const LONGEST_LIFE_MS = 24 * 60 * 60_000;
/** Answers that contradict each other about one transaction must not delay the other watches. */
const UNCLEAR = [PrunedError, InconsistentError];

export class TronTransactions extends PooledTransactionReader<TronNode> {
  readonly hasNonces = false;

  async readSigned(raw: string, assets: Asset[], call: Call): Promise<SignedTransaction> {
    const { reference, ...signed } = decodeSigned(raw, assets);
    const isForeign = await withChildAbort(call.signal, ({ signal }) => {
      const check = this.pool.use({ ...call, signal }, (node, own) => isOfAnotherChain(node, reference, own));
      return within(NETWORK_CHECK_MS, unless([ProviderError], check));
    });
    if (isForeign) refuse('is for another network: its reference block is not on this chain');
    return signed;
  }

  protected async lookUpOn(node: TronNode, queries: TransactionQuery[], call: Call): Promise<LookUpResult[]> {
    // The solidified block is read first, so that a transaction which is missing afterwards is in no block up to this one.
    const solid = await node.solid(call);
    return mapConcurrently(queries, AT_ONCE, async (query) => {
      return (await unless(UNCLEAR, lookUp(node, query, solid, call))) ?? INCONCLUSIVE;
    });
  }

  protected async examineOn(
    node: TronNode,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<Examined[]> {
    const solid = await node.solid(call);
    return mapConcurrently(inclusions, AT_ONCE, async (inclusion) => {
      return (await unless(UNCLEAR, examine(node, inclusion, solid, assets, call))) ?? null;
    });
  }
}

async function lookUp(
  node: TronNode,
  query: TransactionQuery,
  solid: Header,
  call: Call,
): Promise<LookUpResult> {
  const receipt = await node.receipt(query.txHash, call);
  if (!receipt) return absence(node, query, solid, call);

  const { blockNumber: blockHeight } = receipt;
  const final = blockHeight <= solid.height;
  // Until a transaction is final, the block that it was seen in is not asked for again and again.
  const block =
    !final && query.block?.height === blockHeight ? query.block : await node.blockOf(receipt, call);
  const sent = query.isKnown ? null : sentOf(await node.body(query.txHash, call));
  return { kind: 'mined', blockHeight, blockHash: block.hash, final, sent };
}

async function absence(
  node: TronNode,
  query: TransactionQuery,
  solid: Header,
  call: Call,
): Promise<LookUpResult> {
  const { block, deadline = null, startedAtMs = -Infinity } = query;
  // A node that has not reached the block where the transaction was seen cannot take it out of that block.
  if (block && block.height > (await node.head(call)).height) return INCONCLUSIVE;
  const absent = { kind: 'absent', sent: null } as const;
  if (solid.timeMs <= Math.min(deadline ?? Infinity, startedAtMs + LONGEST_LIFE_MS))
    return { ...absent, isWaiting: true };
  if (deadline === null || solid.timeMs <= deadline) return absent;

  // A node that was started from a snapshot has older transactions, and not their receipts.
  const body = await node.api.ask('walletsolidity', 'gettransactionbyid', { value: query.txHash }, call);
  if (!isUnknown(body) || !(await node.hasBlock(solid, call))) return INCONCLUSIVE;
  // The transaction is proved dead only if the node still has every block that could contain it.
  const blocksBack = Math.ceil((solid.timeMs - deadline + LONGEST_LIFE_MS) / BLOCK_MS);
  const hasThemAll = await node.headers.find(Math.max(1, solid.height - blocksBack), call, 'walletsolidity');
  return hasThemAll ? { ...absent, isDead: true, searchedTo: solid.height } : absent;
}

async function examine(
  node: TronNode,
  inclusion: Inclusion,
  solid: Header,
  assets: Asset[],
  call: Call,
): Promise<Examined> {
  const { txHash, blockHeight, blockHash } = inclusion;
  const isFinal = blockHeight <= solid.height;
  const mined = await node.transaction(txHash, call);
  if (mined?.block.hash !== blockHash) {
    if (!isFinal) return 'behind';
    // An unknown id may only be missing from the node's index, so the block itself decides.
    const block = await node.blocks.fetch(await node.headers.at(blockHeight, call), call);
    const isThere = block.hash === blockHash && block.transactions.some(({ id }) => id === txHash);
    return isThere ? null : { kind: 'denied' };
  }
  if (!isFinal && node.chain.quorum > 1) return 'behind';

  const { transaction } = mined;
  const basic = executionOf(mined, assets, false);
  const needsInternal =
    node.chain.traces &&
    assets.some(({ native, symbol }) => native && !basic.completeAssets.includes(symbol));
  // A node that shows internal transactions today may not have kept them back then.
  const traced = transaction.showsInternal ? executionOf(mined, assets, true) : null;
  const fee = feeOf(transaction.fee, assets, COIN_DECIMALS);
  return { kind: 'executed', basic, full: needsInternal ? traced : basic, fee, reason: transaction.failure };
}
