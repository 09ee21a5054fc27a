import { MisconfiguredError, ProviderError } from '../../src/providers';
import { connect, FOLLOWED_FAMILIES, useProvider } from './families';
import { CALL, readPages } from './reading';

describe.each(FOLLOWED_FAMILIES)('the head of a $name chain', (tested) => {
  const provider = useProvider(tested);
  const tip = (scannedHeight: number | null = null) =>
    connect(provider.chain).adapter.ranges.tip(scannedHeight, CALL);

  it('is probed at each endpoint, and one that fails hides no other', async () => {
    const { rpc } = connect(provider.chain).chain;
    const { adapter } = connect({ ...provider.chain, rpc: [...rpc, ...rpc] });
    const { head } = provider.blocks;
    expect(await adapter.probe(CALL)).toEqual([head, head]);

    let requests = 0;
    provider.server.onRequest = () => (requests++ === 0 ? { status: 401 } : undefined);
    expect(await adapter.probe(CALL)).toEqual(expect.arrayContaining([head, expect.any(ProviderError)]));
  });

  it('is refused from another network, by the probe and by the reader', async () => {
    const onOtherNetwork = () => connect({ ...provider.chain, network: provider.blocks.otherNetwork });
    const [result] = await onOtherNetwork().adapter.probe(CALL);
    const refusal = { reason: 'wrong_network' };
    expect(result).toBeInstanceOf(MisconfiguredError);
    expect(result).toMatchObject(refusal);
    await expect(onOtherNetwork().adapter.ranges.tip(null, CALL)).rejects.toMatchObject(refusal);
    await expect(readPages(onOtherNetwork(), { from: 0, to: provider.blocks.head })).rejects.toMatchObject(
      refusal,
    );
  });

  it('is refused from a provider that is behind what we have read', async () => {
    const { head } = provider.blocks;
    expect(await tip(head)).toMatchObject({ head });
    await expect(tip(head + 1)).rejects.toMatchObject({
      kind: 'retryable',
      message: expect.stringContaining('behind'),
    });
  });

  if (tested.family.traits.canFork) {
    it('is a block with a hash, as is the confirmable height below it', async () => {
      const { adapter } = connect(provider.chain);
      const { head, headHash } = await adapter.ranges.tip(null, CALL);
      const { confirmable } = await adapter.forks!.finalHeights({ head, headHash }, CALL);
      expect(confirmable).toBeGreaterThanOrEqual(provider.blocks.payment.blockHeight);
      expect(confirmable).toBeLessThan(head);
      expect(
        await adapter.forks!.blocksAt([confirmable, head], { height: head, hash: headHash! }, CALL),
      ).toEqual([
        { height: confirmable, hash: expect.any(String) },
        { height: provider.blocks.head, hash: headHash },
      ]);
    });
  } else {
    it('is final at once, and has no hash', async () => {
      const { head } = provider.blocks;
      expect(await tip()).toEqual({ head, headHash: null });
      expect(connect(provider.chain).adapter.forks).toBeNull();
    });
  }
});
