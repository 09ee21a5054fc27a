import type { Call } from '../../call';
import {
  type Checker,
  type CheckRequest,
  denialOf,
  type EndpointAnswer,
  type EndpointAnswers,
} from '../../checking/checkers';
import { orProviderError, ProviderError, PrunedError } from '../../provider-error';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { readBlocks } from './block-read';
import { fundersOf, payersOf } from './changes';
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
      answers.map(async (mined, index) =>
        mined && mined.slot === questions[index]?.blockHeight ? answerOf(mined, request, 'quick') : null,
      ),
    );
  }

  async fullCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    const { questions, assets } = request;
    const slot = questions[0]?.blockHeight ?? 0;
    const read = await orProviderError(
      readBlocks(this.node, new Movements(assets), { from: slot, to: slot }, call),
    );
    if (read instanceof PrunedError) return questions.map(() => null);
    if (read instanceof ProviderError) throw read;

    const bySignature = new Map(read.transactions.map((mined) => [mined.transaction.signature, mined]));
    return Promise.all(
      questions.map(async ({ txHash }) => {
        const mined = bySignature.get(txHash);
        return mined ? answerOf(mined, request, 'full') : denialOf(assets, 'full');
      }),
    );
  }
}

async function answerOf(
  mined: MinedTransaction,
  { assets, mayBeRegistered }: CheckRequest,
  weight: EndpointAnswer['weight'],
): Promise<EndpointAnswer> {
  const { transaction } = mined;
  const movements = new Movements(assets, mayBeRegistered);
  const unreadable = movements.unreadable(mined);
  return {
    ...denialOf(
      assets.filter((asset) => !unreadable.includes(asset)),
      weight,
    ),
    entries: (await movements.of(mined)).entries,
    succeeded: transaction.error === null,
    initiator: transaction.signers[0] ?? null,
    funders: fundersOf(transaction),
    payers: payersOf(transaction, assets),
  };
}
