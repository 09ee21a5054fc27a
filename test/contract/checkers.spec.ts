import { movementKey } from '../../src/domain';
import { connect, FOLLOWED_FAMILIES, useProvider } from './families';
import { CALL, readEntries } from './reading';

describe.each(FOLLOWED_FAMILIES)('a $name checker', (tested) => {
  const provider = useProvider(tested);

  /** Asks about the provider's first payment, as if another endpoint had listed it with this hash. */
  async function ask(depth: 'quickCheck' | 'fullCheck', txHash = provider.blocks.payment.txHash) {
    const connection = connect(provider.chain);
    const entries = await readEntries(connection, { from: 0, to: provider.blocks.head });
    const paid = entries.find(({ address }) => address === provider.address)!;
    const questions = [{ ...paid, txHash, listings: [{ movement: paid, listedBy: [] }] }];
    const request = {
      questions,
      assets: connection.chain.assets.map((asset, id) => ({ ...asset, id })),
      anchor: null,
    };
    const [answer]: any = await connection.adapter.checkers.ask(1, false, CALL, (checker, call) =>
      checker[depth](request, call),
    );
    return { paid, answer };
  }

  it.each(['quickCheck', 'fullCheck'] as const)('confirms a true payment in a %s', async (depth) => {
    const { paid, answer } = await ask(depth);
    expect(answer.succeeded).toBe(true);
    expect(answer.entries.map(movementKey)).toContain(movementKey(paid));
  });

  it('gives in a proof the number and time that a read does', async () => {
    const { paid, answer } = await ask('fullCheck');
    const { address, eventIndex, blockTimeMs } = paid;
    expect(answer.entries).toContainEqual(expect.objectContaining({ address, eventIndex, blockTimeMs }));
  });

  it('proves that a block lacks a transaction', async () => {
    const { paid, answer } = await ask(
      'fullCheck',
      provider.blocks.payment.txHash.replace(/.$/, (last) => (last === '0' ? '9' : '0')),
    );
    expect(answer).toMatchObject({
      entries: [],
      weight: 'full',
      assetIds: expect.arrayContaining([paid.asset.id]),
    });
  });
});
