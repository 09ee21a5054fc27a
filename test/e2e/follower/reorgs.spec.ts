import fc from 'fast-check';
import { randomAddress } from '../../../tools/devkit/anvil';
import { Devnet } from '../../support/devnet';
import { followModel, morePolls } from '../../support/model-setup';

describe('a reorg on a real node', () => {
  async function setUp() {
    const net = await Devnet.start();
    const service = await net.serve();
    return { net, service, wallet: (await service.watch('dev', randomAddress())).address };
  }

  it.each(['while the service is idle', 'in the middle of a read', 'while the service is stopped'])(
    'that replaces empty blocks %s has its deposit found',
    async (when) => {
      const { net, wallet, service: first } = await setUp();
      let service = first;
      const dropBlocks = await net.anvil.forkPoint();
      const replaceBlocks = async () => {
        await dropBlocks();
        await net.anvil.mine();
        const paid = await net.pay(wallet, 4);
        await net.anvil.mine(3);
        return paid;
      };
      await net.anvil.mine(3);
      await service.chainWhere('dev', { scannedHeight: 4 });

      let paid;
      if (when.includes('middle')) {
        paid = await new Promise<any>((resolve) => {
          net.proxy.onCall = async ({ method }, honest) => {
            const answer = await honest();
            if (method !== 'eth_getLogs') return answer;
            net.proxy.onCall = (_call, again) => again();
            resolve(await replaceBlocks());
            return answer;
          };
          void net.anvil.mine();
        });
      } else {
        if (when.includes('stopped')) await service.stop();
        paid = await replaceBlocks();
        if (when.includes('stopped')) service = await service.replica();
      }
      await net.finalize(service);
      expect(await service.transfers()).toMatchObject([
        { rawAmount: '4', status: 'CONFIRMED', blockHash: paid.blockHash },
      ]);
    },
  );

  it('that mines a transaction again, at another log index, leaves one live transfer', async () => {
    const { net, service, wallet } = await setUp();
    const dropBlocks = await net.anvil.forkPoint();
    const first = await net.pay(wallet, 9);
    const [seen] = await service.transfersBecome([{ status: 'SEEN' }]);

    await dropBlocks();
    const again = await net.payAfterAnother(wallet, 9n);
    expect(again).toBe(first.hash);
    expect((await net.anvil.rpc<any>('eth_getTransactionReceipt', again)).logs[0].logIndex).toBe('0x1');

    await net.finalize(service);
    expect(await service.transfers()).toMatchObject([
      { id: seen.id, status: 'REVERTED', confirmations: 0 },
      { status: 'CONFIRMED', replaces: seen.id, blockHeight: first.blockHeight + 1, eventIndex: 0 },
    ]);
    expect(await service.events('transfer.confirmed')).toMatchObject([{ data: { replaces: seen.id } }]);
  });

  it('deeper than finality reverts what was confirmed, and leaves what lies below the fork', async () => {
    const { net, service, wallet } = await setUp();
    await net.pay(wallet, 1);
    const dropBlocks = await net.anvil.forkPoint();
    await net.pay(wallet, 2);
    await net.anvil.mine(8);
    await service.transfersBecome([{ status: 'CONFIRMED' }, { status: 'CONFIRMED' }]);
    await dropBlocks();
    await net.anvil.mine(12);
    await service.transfersBecome([
      { status: 'CONFIRMED' },
      { status: 'REVERTED', confirmedAt: expect.any(String) },
    ]);
    expect(await service.metric('asset_sync_chain_reorgs_total{chain="dev",depth="deep"}')).toBeGreaterThan(
      0,
    );
  });
});

describe('a reorg on a model chain', () => {
  it('from A to B and back to A ends with the deposit live, at any depth', async () => {
    const { chain, service, wallet, caughtUp } = await followModel();
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: 6 }), fc.boolean(), async (blocksOnTop, isAlsoOnB) => {
        const payment = chain.payment(wallet, 5);
        const original = chain.mine(payment);
        chain.mineEmpty(blocksOnTop);
        await caughtUp();
        const forkA = chain.rewind(blocksOnTop + 1);
        chain.mineEmpty(blocksOnTop + 1);
        chain.mine(...(isAlsoOnB ? [payment] : []));
        await caughtUp();
        chain.blocks = forkA;
        chain.mineEmpty(4);
        await caughtUp();

        const rows = await service.transfers(`txHash=${payment.hash}`);
        expect(rows).toHaveLength(isAlsoOnB ? 3 : 2);
        expect(rows.filter(({ status }) => status !== 'REVERTED')).toMatchObject([
          { status: 'CONFIRMED', blockHash: original.hash, replaces: expect.any(String) },
        ]);
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  it('is not what a node stuck on a dead fork shows', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1, max: 8 }),
        fc.integer({ min: 1, max: 4 }),
        async (deadLength, lead) => {
          const live = chain.blocks;
          node.view = () => live;
          chain.mineEmpty(deadLength);
          const deadFork = chain.rewind(deadLength);
          chain.mine(chain.payment(wallet, 1));
          chain.mineEmpty(deadLength + lead - 1);
          node.view = () => chain.blocks;
          await caughtUp();
          node.view = () => deadFork;
          await service.chainWhere('model', {
            lastError: expect.stringContaining('behind'),
            scannedHeight: chain.height,
          });
        },
      ),
      { seed: 1, numRuns: 6 },
    );
    expect(await service.transfers()).toHaveLength(6);
    expect(await service.events('transfer.reverted')).toEqual([]);
  });

  it("below an address's fromBlock lowers it, and leaves a cut-over that lies ahead", async () => {
    const { chain, service, wallet, address, caughtUp } = await followModel();
    const ahead = await service.watch('model', randomAddress(), { fromBlock: 500 });
    chain.rewind(8);
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(10);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ blockHeight: 13, historical: false }]);
    expect([address.fromBlock, (await service.get(`addresses/${address.id}`)).fromBlock]).toEqual([19, 13]);
    expect(await service.get(`addresses/${ahead.id}`)).toMatchObject({ fromBlock: 500 });
  });

  it('below every kept hash halts the chain until it is resumed', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ height: 400 });
    expect(await service.request('POST', 'chains/model/resume', { fromBlock: 1 })).toMatchObject({
      status: 409,
    });
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(2);
    await caughtUp();
    chain.rewind(303);
    chain.mine(chain.payment(wallet, 2));
    chain.mineEmpty(310);
    await service.chainWhere('model', { status: 'HALTED', scannedHeight: 403 });
    expect(await service.events('chain.')).toMatchObject([
      { type: 'chain.halted', data: { id: 'model', status: 'HALTED' } },
    ]);
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);

    expect(await service.request('POST', 'chains/model/resume', { fromBlock: 410 })).toMatchObject({
      status: 400,
    });
    await service.post('chains/model/resume', { fromBlock: 90 });
    await caughtUp();
    await morePolls(node);
    expect(await service.transfers()).toMatchObject([
      { rawAmount: '2', status: 'CONFIRMED', historical: false },
      { rawAmount: '1', status: 'REVERTED' },
    ]);
  });
});
