import type { Call } from '../../call';
import { orProviderError, ProviderError, PrunedError } from '../../provider-error';
import {
  denialOf,
  type Inquiry,
  type Testimonies,
  type Testimony,
  type Witness,
} from '../../witness/witnesses';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { readBlocks } from './block-read';
import { fundersOf, payersOf } from './changes';
import { Movements } from './movements';

/** A glance asks for each transaction by its signature, and a proof for the whole block. */
export class SolanaWitness implements Witness {
  constructor(private readonly node: SolanaNode) {}

  async glance(inquiry: Inquiry, call: Call): Promise<Testimonies> {
    const { questions } = inquiry;
    const answers = await this.node.transactions(
      questions.map(({ txHash }) => txHash),
      call,
    );
    // Its index may lack a transaction that its block has, so one that is not found gets no answer, and no denial.
    return Promise.all(
      answers.map(async (mined, index) =>
        mined && mined.slot === questions[index]?.blockHeight ? testimonyOf(mined, inquiry, 'glance') : null,
      ),
    );
  }

  async prove(inquiry: Inquiry, call: Call): Promise<Testimonies> {
    const { questions, assets } = inquiry;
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
        return mined ? testimonyOf(mined, inquiry, 'proof') : denialOf(assets, 'proof');
      }),
    );
  }
}

async function testimonyOf(
  mined: MinedTransaction,
  { assets, mayBeWatched }: Inquiry,
  weight: Testimony['weight'],
): Promise<Testimony> {
  const { transaction } = mined;
  const movements = new Movements(assets, mayBeWatched);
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
