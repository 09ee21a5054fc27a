import { inspect } from 'node:util';
import { connect, FOLLOWED_FAMILIES, useProvider } from './families';
import { CALL, readEntries } from './reading';

describe.each(FOLLOWED_FAMILIES)('the $name transaction reader', (tested) => {
  const provider = useProvider(tested);
  const unknownHash = tested.subject.txHash.stored;
  const lookUp = async (...hashes: string[]) => {
    const queries = hashes.map((txHash) => ({ txHash, sender: null, block: null }));
    return (await connect(provider.chain).adapter.transactions.lookUp(queries, CALL)).results;
  };

  it('finds a final transaction in the block where the range reader has it', async () => {
    const { txHash, blockHeight } = provider.blocks.payment;
    const [entry] = await readEntries(connect(provider.chain), { from: blockHeight, to: blockHeight });
    expect(await lookUp(txHash)).toMatchObject([
      { kind: 'mined', blockHeight, blockHash: entry!.blockHash, final: true },
    ]);
  });

  it('confirms the payment that the range reader has, and denies a transaction that is not in its block', async () => {
    const { txHash, blockHeight } = provider.blocks.payment;
    const connection = connect(provider.chain);
    const entries = await readEntries(connection, { from: blockHeight, to: blockHeight });
    const entry = entries.find((each) => each.txHash === txHash);
    const { blockHash, asset, amount } = entry!;
    const inclusions = [txHash, unknownHash].map((each) => ({
      txHash: each,
      blockHeight,
      blockHash,
      replaces: null,
    }));
    expect(await connection.adapter.transactions.examine(1, inclusions, [asset], CALL)).toMatchObject([
      {
        kind: 'executed',
        full: { failure: null, payments: [{ asset: asset.symbol, rawAmount: String(amount) }] },
      },
      { kind: 'denied' },
    ]);
  });

  it('says that an unknown transaction is absent', async () => {
    expect(await lookUp(unknownHash)).toEqual([{ kind: 'absent', sent: null }]);
  });

  it('gives one result for each query, in order', async () => {
    const results = await lookUp(unknownHash, provider.blocks.payment.txHash, unknownHash);
    expect(results.map(({ kind }) => kind)).toEqual(['absent', 'mined', 'absent']);
  });

  it('refuses signed bytes that it cannot read, and shows them to no error and no provider', async () => {
    const { transactions } = connect(provider.chain).adapter;
    let requests = 0;
    provider.server.onRequest = () => {
      requests++;
      return undefined;
    };
    const secret = 'c1a551f1ed'.repeat(8);
    const texts = [
      `0x02f8${secret}`,
      `0a28${secret}`,
      `AAAAAgAA${secret}`,
      `{"raw_data":"${secret}"}`,
      `{${secret}`,
    ];
    for (const raw of texts) {
      const error = await transactions.readSigned(raw, [], CALL).catch((each: unknown) => each);
      expect(error).toMatchObject({ fields: [{ field: 'rawTransaction' }] });
      expect(error).not.toHaveProperty('cause');
      expect(inspect(error, { depth: null })).not.toContain(secret.slice(0, 8));
    }
    expect(requests).toBe(0);
  });

  it('takes no failure of the provider for an absence', async () => {
    provider.server.onRequest = () => ({ status: 500 });
    await expect(lookUp(unknownHash)).rejects.toMatchObject({ kind: 'retryable' });
  });
});
