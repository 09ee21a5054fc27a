import type { Call } from '../../call';
import {
  type Checker,
  type CheckRequest,
  denialOf,
  type EndpointAnswer,
  type EndpointAnswers,
  type Question,
} from '../../checking/checkers';
import { PrunedError, unless } from '../../provider-error';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { findInSlot } from './block-read';
import { payersOf, refundedOf, refundedRentOf } from './changes';
import { Movements } from './movements';

/** A quick check asks for each transaction by its signature, and a full one for the whole block. */
export class SolanaChecker implements Checker {
  constructor(private readonly node: SolanaNode) {}

  async quickCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    const { questions } = request;
    const answers = await this.node.transactions(
      questions.map(({ txHash }) => txHash),
      call,
    );
    // A node's index may lack a transaction that its block has, so one that is not found gets no answer, and no denial.
    return Promise.all(
      questions.map(async (question, index) => {
        const mined = answers[index];
        return mined?.slot === question.blockHeight ? answerOf(mined, question, request, 'quick') : null;
      }),
    );
  }

  async fullCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    const { questions, assets } = request;
    const signatures = questions.map(({ txHash }) => txHash);
    const found = await unless(
      [PrunedError],
      findInSlot(this.node, questions[0]?.blockHeight ?? 0, signatures, call),
    );
    return Promise.all(
      questions.map(async (question, index) => {
        const mined = found?.[index] ?? 'unclear';
        if (mined === 'unclear') return null;
        return mined === 'absent' ? denialOf(assets, 'full') : answerOf(mined, question, request, 'full');
      }),
    );
  }
}

/** Null if the node cannot show a movement that is asked about, and so is evidence neither for it nor against it. */
async function answerOf(
  mined: MinedTransaction,
  { listings }: Question,
  { assets, mayBeRegistered }: CheckRequest,
  weight: EndpointAnswer['weight'],
): Promise<EndpointAnswer | null> {
  const { transaction } = mined;
  const movements = new Movements(assets, mayBeRegistered);
  const unreadable = movements.unreadable(mined);
  if (listings.some(({ movement }) => unreadable.some(({ id }) => id === movement.asset.id))) return null;
  return {
    ...denialOf(
      assets.filter((asset) => !unreadable.includes(asset)),
      weight,
    ),
    entries: (await movements.of(mined)).entries,
    succeeded: transaction.error === null,
    initiator: transaction.signers[0] ?? null,
    funders: transaction.signers,
    payers: payersOf(transaction, assets),
    refunded: refundedOf(transaction, assets),
    refundedRent: refundedRentOf(transaction),
  };
}
