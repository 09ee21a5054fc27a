import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { InconsistentError, PrunedError, unless } from '../../provider-error';
import { mapConcurrently } from '../../reading/map-concurrently';
import { feeOf } from '../../transactions/execution';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import {
  type Inclusion,
  INCONCLUSIVE,
  type LookUpResult,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { findInSlot } from '../blocks/block-read';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { COIN_DECIMALS } from '../solana-settings';
import { decideAbsences } from './absences';
import { executionOf, outcomeOf, reasonOf } from './solana-execution';
import { statusesOf } from './statuses';

const BLOCKS_AT_ONCE = 4;
const DENIED: Examined = { kind: 'denied' };

export class SolanaTransactions extends PooledTransactionReader<SolanaNode> {
  readonly hasNonces = false;

  protected async lookUpOn(
    node: SolanaNode,
    queries: TransactionQuery[],
    call: Call,
  ): Promise<LookUpResult[]> {
    // The final slot is read first, so that a transaction which is missing afterwards is in no block up to this one.
    const finalSlot = await node.finalSlot(call);
    const { slot, statuses } = await statusesOf(
      node,
      queries.map(({ txHash }) => txHash),
      call,
    );
    const missing = slot < finalSlot ? [] : queries.filter((_query, index) => !statuses[index]);
    const absences = await decideAbsences(node, missing, finalSlot, call);

    return queries.map((query, index): LookUpResult => {
      const status = statuses[index];
      if (!status) return absences.get(query) ?? INCONCLUSIVE;
      const final = status.confirmationStatus
        ? status.confirmationStatus === 'finalized'
        : status.slot <= finalSlot;
      return { kind: 'mined', blockHeight: status.slot, blockHash: null, final, sent: null };
    });
  }

  protected async examineOn(
    node: SolanaNode,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<Examined[]> {
    const finalSlot = await node.finalSlot(call);
    const answers = await node.transactions(
      inclusions.map(({ txHash }) => txHash),
      call,
    );
    return mapConcurrently(
      [...inclusions.entries()],
      BLOCKS_AT_ONCE,
      async ([index, { txHash, blockHeight }]) => {
        const indexed = answers[index];
        if (indexed) return indexed.slot === blockHeight ? answerOf(indexed, assets) : DENIED;
        if (finalSlot < blockHeight) return 'behind';
        // An unknown signature may only be missing from the node's index, so the block itself decides.
        const [mined = 'unclear'] =
          (await unless([PrunedError, InconsistentError], findInSlot(node, blockHeight, [txHash], call))) ??
          [];
        if (mined === 'unclear') return null;
        return mined === 'absent' ? DENIED : answerOf(mined, assets);
      },
    );
  }
}

/** Endpoints vote on the payments apart, so that one which lacks the token balances contradicts nobody. */
async function answerOf(mined: MinedTransaction, assets: Asset[]): Promise<Examined> {
  const { fee, error, lacksTokens } = mined.transaction;
  return {
    kind: 'executed',
    basic: outcomeOf(mined.transaction),
    full: lacksTokens ? null : await executionOf(mined, assets),
    fee: feeOf(fee, assets, COIN_DECIMALS),
    reason: reasonOf(error),
  };
}
