import { ALICE, BOB, PAGE_HEIGHTS, type ToyNode } from '../../support/toy/toy-node';
import { followToy } from '../../support/toy/toy-setup';

/** Alice gets 1 and 3 and Bob gets 2, with holes longer than a page between them. All of it is final. */
function mineHistory(node: ToyNode): void {
  for (const [index, to] of [ALICE, BOB, ALICE].entries()) {
    node.skip(2 * PAGE_HEIGHTS);
    node.pay(to, index + 1);
  }
  node.skip(2 * PAGE_HEIGHTS);
  node.mineEmpty(10);
}

const HOLE_BEFORE_ALL = 2;
const HOLE_AFTER_ALL = 30;

const confirmed = (...amounts: number[]) =>
  amounts.map((amount) => ({ rawAmount: String(amount), status: 'CONFIRMED' }));

describe.each(['toy', 'forking-toy'] as const)('the past of a %s chain', (family) => {
  it('is caught up and announced for an address with a past fromBlock', async () => {
    const { service } = await followToy(family, mineHistory);
    await service.watch('play', ALICE, { fromBlock: HOLE_BEFORE_ALL });

    expect(await service.runsEnded()).toMatchObject([{ status: 'SUCCEEDED' }]);
    expect(await service.transfers()).toMatchObject(confirmed(1, 3));
    expect(await service.eventTypes('transfer.')).toEqual(['transfer.confirmed', 'transfer.confirmed']);
  });

  it("is stored unannounced by an account's sync", async () => {
    const { service } = await followToy(family, mineHistory);
    const [{ accountId }] = await service.watchAll('play', [ALICE, BOB]);

    expect(await service.run(`accounts/${accountId}/sync`, { fromBlock: 0 })).toMatchObject({
      status: 'SUCCEEDED',
    });
    expect(await service.transfers()).toMatchObject(
      confirmed(1, 2, 3).map((each) => ({ ...each, historical: true })),
    );
    expect(await service.events('transfer.')).toEqual([]);
  });

  it('is rescanned from a hole to a hole, which finds what is missing and doubles nothing', async () => {
    const { service } = await followToy(family, mineHistory);
    await service.watch('play', ALICE, { fromBlock: 0 });
    await service.runsEnded();
    const [first, third] = await service.transfersBecome(confirmed(1, 3));
    const events = await service.events('transfer.');
    await service.watch('play', BOB);

    const rescan = await service.run('chains/play/rescans', {
      fromBlock: HOLE_BEFORE_ALL,
      toBlock: HOLE_AFTER_ALL,
    });
    expect(rescan).toMatchObject({ status: 'SUCCEEDED', eventsSeen: 3, eventsChanged: 1 });
    expect(await service.transfers()).toMatchObject([first, { address: BOB, historical: true }, third]);
    expect(await service.events('transfer.')).toEqual(events);
  });
});
