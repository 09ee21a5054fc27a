import { FINAL_DEPTH } from '../../support/toy/forking-toy.family';
import { ALICE } from '../../support/toy/toy-node';
import { followToy } from '../../support/toy/toy-setup';

describe('a chain that can fork and has holes', () => {
  it('starts at the final block below a hole, and finds a deposit above it', async () => {
    const { node, service, caughtUp } = await followToy('forking-toy', (node) => {
      node.mineEmpty(3);
      node.skip(2 * FINAL_DEPTH);
      node.mineEmpty(1);
    });
    expect(await caughtUp()).toMatchObject({ confirmedHeight: 3 });
    await service.watch('play', ALICE);
    const deposit = node.pay(ALICE, 1);
    await service.transfersBecome([{ ...deposit, status: 'SEEN' }]);

    node.skip(FINAL_DEPTH);
    node.mineEmpty(1);
    await caughtUp();
    await service.transfersBecome([{ ...deposit, status: 'CONFIRMED' }]);
    expect(await service.eventTypes()).toEqual([
      'transfer.seen',
      'deposit.pending',
      'transfer.confirmed',
      'deposit.credited',
    ]);
  });

  it.each([
    ['SEEN', 0],
    ['CONFIRMED', FINAL_DEPTH],
  ])('reverts a %s transfer whose height has no block after a reorg', async (status, blocksOnTop) => {
    const { node, service, caughtUp } = await followToy('forking-toy', (node) => node.mineEmpty(10));
    await service.watch('play', ALICE);
    const kept = node.pay(ALICE, 1);
    const lost = node.pay(ALICE, 2);
    node.mineEmpty(blocksOnTop);
    await service.transfersBecome([{ status }, { status }]);

    node.rewindTo(kept.blockHeight);
    node.skip(1);
    node.mineEmpty(blocksOnTop + 1);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([
      { ...kept, status },
      { ...lost, status: 'REVERTED' },
    ]);
    expect(await service.events('transfer.reverted')).toMatchObject([{ data: lost }]);
  });

  it('finds a deposit that a reorg puts where a hole was', async () => {
    const { node, service, caughtUp } = await followToy('forking-toy', (node) => node.mineEmpty(10));
    await service.watch('play', ALICE);
    node.skip(2);
    node.mineEmpty(1);
    await caughtUp();

    node.rewindTo(10);
    const deposit = node.pay(ALICE, 1);
    node.mineEmpty(FINAL_DEPTH);
    await service.transfersBecome([{ ...deposit, status: 'CONFIRMED' }]);
  });

  it.each([
    ['short', 3],
    ['longer than the stretch of hashes that is kept', 400],
  ])('is resumed at the end of a hole that is %s', async (_length, heights) => {
    const { node, service, caughtUp } = await followToy('forking-toy', (node) => node.mineEmpty(900));
    await service.watch('play', ALICE);
    const lost = node.pay(ALICE, 1);
    node.mineEmpty(FINAL_DEPTH);
    await service.transfersBecome([{ status: 'CONFIRMED' }]);

    node.rewindTo(200);
    node.skip(heights);
    const deposit = node.pay(ALICE, 2);
    node.skip(1000);
    node.mineEmpty(FINAL_DEPTH + 1);
    await service.chainWhere('play', { status: 'HALTED' });
    await service.post('chains/play/resume', { fromBlock: deposit.blockHeight });
    await caughtUp();

    expect(await service.transfers()).toMatchObject([
      { ...deposit, status: 'CONFIRMED', historical: false },
      { ...lost, status: 'REVERTED' },
    ]);
  });
});
