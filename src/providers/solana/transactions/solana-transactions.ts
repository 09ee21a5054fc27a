import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { feeOf } from '../../transactions/execution';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import {
  type Inclusion,
  INCONCLUSIVE,
  type LookUpResult,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { COIN_DECIMALS } from '../solana-settings';
import { decideAbsences } from './absences';
import { executionOf, reasonOf } from './solana-execution';
import { statusesOf } from './statuses';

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
      const final = status.confirmationStatus === 'finalized';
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
    const oldest = answers.includes(undefined) ? await node.oldestSlot(call) : 0;
    return Promise.all(
      inclusions.map(async ({ blockHeight }, index): Promise<Examined> => {
        const mined = answers[index];
        if (mined) return mined.slot === blockHeight ? answerOf(mined, assets) : { kind: 'denied' };
        if (finalSlot < blockHeight) return 'behind';
        return oldest <= blockHeight ? { kind: 'denied' } : null;
      }),
    );
  }
}

async function answerOf(mined: MinedTransaction, assets: Asset[]): Promise<Examined> {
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
