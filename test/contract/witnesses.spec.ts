import { movementKey } from '../../src/domain';
import { connect, FOLLOWED_FAMILIES, useProvider } from './families';
import { CALL, readEntries } from './reading';

describe.each(FOLLOWED_FAMILIES)('a $name witness', (tested) => {
  const provider = useProvider(tested);

  /** Asks about the provider's first payment, as if another endpoint had listed it with this hash. */
  async function ask(depth: 'glance' | 'prove', txHash = provider.blocks.payment.txHash) {
    const connection = connect(provider.chain);
    const entries = await readEntries(connection, { from: 0, to: provider.blocks.head });
    const paid = entries.find(({ address }) => address === provider.address)!;
    const questions = [{ ...paid, txHash, claims: [{ movement: paid, listedBy: [] }] }];
    const inquiry = {
      questions,
      assets: connection.chain.assets.map((asset, id) => ({ ...asset, id })),
      anchor: null,
    };
    const [testimony]: any = await connection.adapter.witnesses.ask(1, false, CALL, (witness, call) =>
      witness[depth](inquiry, call),
    );
    return { paid, testimony };
  }

  it.each(['glance', 'prove'] as const)('bears a true payment out when asked to %s', async (depth) => {
    const { paid, testimony } = await ask(depth);
    expect(testimony.succeeded).toBe(true);
    expect(testimony.entries.map(movementKey)).toContain(movementKey(paid));
  });

  it('gives in a proof the number and time that a read does', async () => {
    const { paid, testimony } = await ask('prove');
    const { address, eventIndex, blockTimeMs } = paid;
    expect(testimony.entries).toContainEqual(expect.objectContaining({ address, eventIndex, blockTimeMs }));
  });

  it('proves that a block lacks a transaction', async () => {
    const { paid, testimony } = await ask(
      'prove',
      provider.blocks.payment.txHash.replace(/.$/, (last) => (last === '0' ? '9' : '0')),
    );
    expect(testimony).toMatchObject({
      entries: [],
      weight: 'proof',
      assetIds: expect.arrayContaining([paid.asset.id]),
    });
  });
});
