import { randomAddress } from '../../../tools/devkit/anvil';
import { ModelChain } from '../../support/model-chain';
import { followModelWithAddedToken } from '../../support/model-setup';

/** A wallet was paid 44 in block 25, and is registered from block 39. The head is 40. */
async function paidBeforeRegistration() {
  const model = await followModelWithAddedToken();
  const { chain, node, service, caughtUp } = model;
  const wallet = randomAddress();
  chain.mineEmpty(4);
  chain.mine(chain.payment(wallet, 44));
  chain.mineEmpty(15);
  await caughtUp();
  const { id } = await service.watch('model', wallet);
  await service.patch('chains/model/assets/T', { fromBlock: 39 });

  const fromBlocks = async () => [
    (await service.get(`addresses/${id}`)).fromBlock,
    (await service.get('chains/model')).assets.at(-1).fromBlock,
  ];
  const resumeWhenDown = async () => {
    await service.chainWhere('model', { status: 'DOWN' });
    await service.post('chains/model/resume', { fromBlock: 25 });
  };
  const duringOutage = async (work: () => Promise<void>) => {
    node.onRequest = () => ({ status: 401 });
    await work();
    node.onRequest = () => undefined;
    await caughtUp();
  };
  return { ...model, wallet, fromBlocks, resumeWhenDown, duringOutage };
}

describe('resuming from before a registration', () => {
  it('after an outage reads the blocks again, moves no fromBlock and announces nothing', async () => {
    const { service, fromBlocks, resumeWhenDown, duringOutage } = await paidBeforeRegistration();
    await duringOutage(async () => {
      await resumeWhenDown();
      expect(await service.watch('model', randomAddress())).toMatchObject({ fromBlock: 39 });
    });
    await service.transfersBecome([{ rawAmount: '44', historical: true }]);
    expect(await fromBlocks()).toEqual([39, 39]);
    expect(await service.events('transfer.')).toEqual([]);
  });

  it('after a fork lowers fromBlock only to the fork', async () => {
    const { chain, service, wallet, fromBlocks, resumeWhenDown, duringOutage } =
      await paidBeforeRegistration();
    await duringOutage(async () => {
      await resumeWhenDown();
      chain.rewind(10);
      chain.mine(chain.payment(wallet, 7));
      chain.mineEmpty(12);
    });
    expect(await fromBlocks()).toEqual([31, 31]);
    expect(await service.events('transfer.')).toMatchObject([{ data: { rawAmount: '7' } }]);
  });

  it.each([
    ['only lags', 0],
    ['is stuck on a dead fork', 1],
  ])('waits for a node that %s, and moves no fromBlock', async (_state, deadBlocks) => {
    const { chain, node, service, caughtUp, fromBlocks, resumeWhenDown } = await paidBeforeRegistration();
    const stuck = Object.assign(new ModelChain(), { blocks: chain.blocks.slice(0, 23), mined: 1000 });
    stuck.mineEmpty(deadBlocks);
    node.view = () => stuck.blocks;
    await resumeWhenDown();
    await service.chainWhere('model', { status: 'DOWN', lastError: expect.stringContaining('behind') });
    node.view = () => chain.blocks;
    await caughtUp();
    expect(await fromBlocks()).toEqual([39, 39]);
    expect(await service.events('transfer.')).toEqual([]);
  });

  it.each([1, 2])(
    'sees no reset where a load balancer gives %i old heads, and then a new one',
    async (oldHeads) => {
      const { chain, node, service, fromBlocks, resumeWhenDown, duringOutage } =
        await paidBeforeRegistration();
      await duringOutage(async () => {
        await resumeWhenDown();
        await service.chainWhere('model', { status: 'DOWN' });
        node.genesisTime = Math.ceil(Date.now() / 1000) - 12 * chain.height;
        let heads = 0;
        node.view = ({ params }) =>
          params[0] === 'latest' && heads++ < oldHeads ? chain.blocks.slice(0, 23) : chain.blocks;
      });
      expect(await fromBlocks()).toEqual([39, 39]);
      expect(await service.events('transfer.')).toEqual([]);
    },
  );

  it('follows a network that was set back, whose head is lower than ours and yet new', async () => {
    const { chain, node, service, wallet, caughtUp, fromBlocks, resumeWhenDown } =
      await paidBeforeRegistration();
    chain.rewind(18);
    node.genesisTime = Math.ceil(Date.now() / 1000) - 12 * chain.height;
    await resumeWhenDown();
    await service.chainWhere('model', { scannedHeight: 22, status: 'UP' });
    chain.mine(chain.payment(wallet, 7));
    chain.mineEmpty(3);
    await caughtUp();
    expect(await fromBlocks()).toEqual([23, 23]);
    await service.transfersBecome([{ rawAmount: '7', status: 'CONFIRMED', historical: false }]);
  });
});
