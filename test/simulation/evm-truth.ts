import type { ModelBlock } from '../support/model-chain';
import { type Effect, transfersOn } from './common/account-truth';
import type { KindOfChain } from './oracle';
import type { MeantTransaction } from './traffic';

/** What the EVM model holds for each party, worked out with none of the service's code. */
export const EVM_MODEL: KindOfChain<ModelBlock> = {
  assets: ['T', 'ETH'],
  transfersOn: (blocks, isNumbered) =>
    transfersOn(
      blocks.map((block) => ({ ...block, effects: block.transactions.map(effectOf) })),
      isNumbered,
    ),
};

function effectOf({ hash, payments, intent }: MeantTransaction): Effect {
  const counts = new Map<string, number>();
  const transfers = payments
    .filter(({ amount }) => amount > 0n)
    .flatMap(({ asset, from, to, amount }) =>
      [...new Set([from, to])].map((address) => {
        const index = counts.get(address + asset) ?? 0;
        counts.set(address + asset, index + 1);
        const direction = from === to ? 'SELF' : address === to ? 'INBOUND' : 'OUTBOUND';
        return { address, asset, index, direction, amount, isOwnMoney: intent === 'top-up' } as const;
      }),
    );
  return { hash, transfers, postings: [], mayNeedReview: intent === 'tangle' };
}
