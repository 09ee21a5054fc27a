import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { InconsistentError, ProviderError, PrunedError, RefusalError, unless } from '../../provider-error';
import { mapConcurrently } from '../../reading/map-concurrently';
import { type Execution, feeOf } from '../../transactions/execution';
import { type Examined, PooledTransactionReader } from '../../transactions/pooled-reader';
import {
  type Inclusion,
  INCONCLUSIVE,
  type LookUpResult,
  type SignedTransaction,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { findInSlot } from '../blocks/block-read';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { COIN_DECIMALS } from '../solana-settings';
import { Absences } from './absences';
import { searchOf } from './block-search';
import { isStillValid } from './blockhashes';
import { parseNonceInput } from './message';
import { kindOfValue, type ValueKind } from './nonces';
import { minedIn } from './results';
import { decodeSigned } from './signed';
import { executionOf, outcomeOf, reasonOf } from './solana-execution';
import { requestOf } from './solana-request';
import { statusesOf } from './statuses';

const BLOCKS_AT_ONCE = 4;
const NONCE_CHECK_MS = 2000;
const UNPROVABLE = [PrunedError, InconsistentError];
const DENIED: Examined = { kind: 'denied' };

export class SolanaTransactions extends PooledTransactionReader<SolanaNode> {
  readonly hasNonces = false;
  private readonly absences = new Map<SolanaNode, Absences>();

  async readSigned(raw: string, assets: Asset[], call: Call): Promise<SignedTransaction> {
    const { txHash, feePayer, message } = decodeSigned(raw);
    const { request, payments } = await requestOf(message, assets);
    const signed = { txHash, from: feePayer, nonce: null, request, payments };
    const { inputs: [input] = [], ...ordinary } = request;
    // Some libraries put a recent blockhash in place of the nonce. Two such transactions can both be mined.
    const kind = input === undefined ? null : await this.kindOf(input, call);
    if (kind === 'blockhash') return { ...signed, request: { ...ordinary, expiresAfter: message.blockhash } };
    return kind === 'unknown' ? { ...signed, areInputsInDoubt: true } : signed;
  }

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
    const absences = await this.absencesAt(node).decide(missing, searchOf(finalSlot, call));

    return queries.map((query, index): LookUpResult => {
      const status = statuses[index];
      if (!status) return absences.get(query) ?? INCONCLUSIVE;
      const final = status.confirmationStatus
        ? status.confirmationStatus === 'finalized'
        : status.slot <= finalSlot;
      return minedIn(status.slot, final);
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
    return mapConcurrently([...inclusions.entries()], BLOCKS_AT_ONCE, async ([index, inclusion]) => {
      const mined = answers[index] ?? (await findInBlock(node, inclusion, finalSlot, call));
      if (!mined || mined === 'behind') return mined;
      if (mined === 'absent' || mined.slot !== inclusion.blockHeight) return DENIED;
      const outcome = await outcomeOf(mined, assets);
      const [input] = inclusion.spendsOneOf ?? [];
      if (input === undefined) return answerOf(mined, outcome, assets);
      if (outcome.request.inputs?.includes(input)) {
        // If the value that both name is a blockhash, the watched transaction can be mined until that expires.
        const isBlockhash = await unless(
          [RefusalError],
          isStillValid(node, parseNonceInput(input).value, call),
        );
        return isBlockhash === false ? answerOf(mined, outcome, assets) : null;
      }

      // The transaction does not name the nonce, so the nonce account's history must show that it used it.
      const user = await unless(
        UNPROVABLE,
        this.absencesAt(node).nonces.userOf(input, mined.slot, searchOf(finalSlot, call)),
      );
      if (user?.signature !== inclusion.txHash) return user ? DENIED : null;
      return answerOf(mined, { ...outcome, request: { ...outcome.request, inputs: [input] } }, assets);
    });
  }

  /** `unknown` also if no endpoint tells in time. */
  private async kindOf(input: string, call: Call): Promise<ValueKind> {
    const timeout = AbortSignal.timeout(NONCE_CHECK_MS);
    const brief = { ...call, signal: AbortSignal.any([call.signal, timeout]) };
    try {
      return await this.pool.use(brief, (node, own) => kindOfValue(node, input, own));
    } catch (error) {
      if (error instanceof ProviderError || timeout.aborted) return 'unknown';
      throw error;
    }
  }

  private absencesAt(node: SolanaNode): Absences {
    const absences = this.absences.get(node) ?? new Absences(node);
    this.absences.set(node, absences);
    return absences;
  }
}

/** An unknown signature may only be missing from the node's index, so the block itself decides. Null if it cannot. */
async function findInBlock(
  node: SolanaNode,
  { txHash, blockHeight }: Inclusion,
  finalSlot: number,
  call: Call,
): Promise<MinedTransaction | 'absent' | 'behind' | null> {
  if (finalSlot < blockHeight) return 'behind';
  const [mined = 'unclear'] =
    (await unless(UNPROVABLE, findInSlot(node, blockHeight, [txHash], call, 'full'))) ?? [];
  return mined === 'unclear' ? null : mined;
}

/** Endpoints vote on the payments apart, so that one which lacks the token balances contradicts nobody. */
async function answerOf(mined: MinedTransaction, outcome: Execution, assets: Asset[]): Promise<Examined> {
  const { fee, error, lacksTokens } = mined.transaction;
  return {
    kind: 'executed',
    basic: outcome,
    full: lacksTokens ? null : await executionOf(mined, outcome, assets),
    fee: feeOf(fee, assets, COIN_DECIMALS),
    reason: reasonOf(error),
  };
}
