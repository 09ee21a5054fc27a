import type { Asset } from '../../../domain';
import type { Call } from '../../adapter';
import { orProviderError, ProviderError } from '../../provider-error';
import { feeOf } from '../../transactions/execution';
import { type Examined, INCONCLUSIVE, PooledTransactionReader } from '../../transactions/pooled-reader';
import type { Claim, Deadline, LookUpResult, TransactionQuery } from '../../transactions/transaction-reader';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { COIN_DECIMALS } from '../solana-settings';
import { executionOf, reasonOf } from './solana-execution';
import { statusesOf } from './statuses';

/** A blockhash is good for 150 blocks. Twice that leaves room for a node that lagged when it gave the height. */
const LONGEST_LIFE_BLOCKS = 300;
/** A deadline further ahead is no block height, and most likely a slot. */
const MOST_BLOCKS_AHEAD = 1000;

/** Counted in blocks, which are fewer than slots. Null where the node does not tell. */
interface BlockHeights {
  final: number | null;
  oldest: number | null;
}

export class SolanaTransactions extends PooledTransactionReader<SolanaNode> {
  readonly hasNonces = false;
  readonly deadline: Deadline = { field: 'lastValidBlockHeight' };

  protected async lookUpOn(
    node: SolanaNode,
    queries: TransactionQuery[],
    call: Call,
  ): Promise<LookUpResult[]> {
    // Read first, so that a transaction which is missing afterwards is in no block up to this one.
    const finalSlot = await node.finalSlot(call);
    const { slot, statuses } = await statusesOf(
      node,
      queries.map(({ txHash }) => txHash),
      call,
    );
    const needsHeights = queries.some(
      ({ deadline }, index) => typeof deadline === 'number' && !statuses[index],
    );
    const heights = needsHeights
      ? await blockHeightsOf(node, finalSlot, call)
      : { final: null, oldest: null };

    return queries.map(({ deadline = null }, index): LookUpResult => {
      const status = statuses[index];
      if (!status) return slot < finalSlot ? INCONCLUSIVE : absence(deadline, heights);
      const final = status.confirmationStatus === 'finalized';
      return { kind: 'mined', blockHeight: status.slot, blockHash: null, final, sent: null };
    });
  }

  protected async examineOn(
    node: SolanaNode,
    claims: Claim[],
    assets: Asset[],
    call: Call,
  ): Promise<Examined[]> {
    const finalSlot = await node.finalSlot(call);
    const answers = await node.transactions(
      claims.map(({ txHash }) => txHash),
      call,
    );
    const oldest = answers.includes(undefined) ? await node.oldestSlot(call) : 0;
    return Promise.all(
      claims.map(async ({ blockHeight }, index): Promise<Examined> => {
        const mined = answers[index];
        if (mined) return mined.slot === blockHeight ? statementOf(mined, assets) : { kind: 'denied' };
        if (finalSlot < blockHeight) return 'behind';
        return oldest <= blockHeight ? { kind: 'denied' } : null;
      }),
    );
  }
}

function absence(deadline: number | null, { final, oldest }: BlockHeights): LookUpResult {
  const absent = { kind: 'absent', sent: null } as const;
  if (deadline === null || final === null || deadline > final + MOST_BLOCKS_AHEAD) return absent;
  if (final <= deadline) return { ...absent, isWaiting: true };
  // Its silence proves something only if the node still has every block that could hold the transaction.
  return oldest !== null && oldest <= Math.max(0, deadline - LONGEST_LIFE_BLOCKS)
    ? { ...absent, isDead: true }
    : absent;
}

async function blockHeightsOf(node: SolanaNode, finalSlot: number, call: Call): Promise<BlockHeights> {
  const { blockHeight: final = null } = await node.header(finalSlot, call);
  const oldestSlot = await node.oldestSlot(call);
  // It may be pruned by now, or too old to name its height. A height is never above its slot.
  const header = await orProviderError(node.header(oldestSlot, call));
  return { final, oldest: header instanceof ProviderError ? oldestSlot : (header.blockHeight ?? oldestSlot) };
}

async function statementOf(mined: MinedTransaction, assets: Asset[]): Promise<Examined> {
  const { fee, error } = mined.transaction;
  const execution = await executionOf(mined, assets);
  return {
    kind: 'executed',
    basic: execution,
    full: execution,
    fee: feeOf(fee, assets, COIN_DECIMALS),
    reason: reasonOf(error),
  };
}
