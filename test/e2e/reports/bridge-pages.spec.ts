import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { sumOfCredits } from '../../support/deposits';
import { bridgeEvent, FakeBridge } from '../../support/fake-bridge';
import { change } from '../../support/push-chain';
import { Service } from '../../support/service';

let bridge: FakeBridge;
let service: Service;

cleanUpAfterSuite();
beforeAll(async () => {
  bridge = await started(new FakeBridge().listen());
  bridge.pageSize = 1;
  service = await Service.start({ chains: { partner: bridge.chain() } });
});
beforeEach(() => {
  bridge.onRequest = () => undefined;
});

async function watch(address: string) {
  const { id } = await service.watch('partner', address);
  return {
    report: (...reports: object[]) => reports.forEach((report) => bridge.report(address, report)),
    sync: () => service.run(`addresses/${id}/sync`),
    transfers: () => service.transfers(`addressId=${id}`),
    credited: async () =>
      sumOfCredits((await service.events('deposit.')).filter(({ data }) => data.addressId === id)),
  };
}

describe("a bridge's report that may be new or a repeat", () => {
  const reorg = [change('CONFIRMED', 'A', 10), change('REVERTED', 'A', 10)];

  it('fails every run until it is settled, and holds up no other deposit', async () => {
    const { report, sync, credited } = await watch('unclear');
    report(...reorg, change('CONFIRMED', 'A', 10), change('CONFIRMED', 'C', 20, { txHash: 'next' }));
    const failure = { status: 'FAILED', lastError: expect.stringMatching(/tx-unclear.*sequence/) };
    expect([await sync(), await sync(), await credited()]).toMatchObject([failure, failure, 100n]);

    report(change('CONFIRMED', 'A', 10, { sequence: 3 }));
    expect([await sync(), await credited()]).toMatchObject([{ status: 'SUCCEEDED' }, 200n]);
  });

  it('does no harm where a later page shows that it was a repeat', async () => {
    const { report, sync, credited } = await watch('repeating');
    report(...reorg, ...reorg);
    expect([await sync(), await credited()]).toMatchObject([{ status: 'SUCCEEDED' }, 0n]);
  });
});

describe('a bridge', () => {
  it('cannot revert a transfer unnoticed with an amount of zero', async () => {
    const { report, sync } = await watch('zero');
    report(change('CONFIRMED', 'A', 10), change('REVERTED', 'A', 10, { amount: 0 }));
    expect(await sync()).toMatchObject({
      status: 'FAILED',
      lastError: expect.stringContaining('amount differs'),
    });
  });

  it('with no cursor is not asked from a height that it has reverted', async () => {
    const { sync, credited } = await watch('cursorless');
    const log = [change('SEEN', 'X', 1_200_000), change('REVERTED', 'X', 1_200_000)].map((each) =>
      bridgeEvent('cursorless', each),
    );
    bridge.onRequest = ({ query }) => ({
      body: {
        events: log.filter(({ blockHeight }) => blockHeight >= Number(query.fromBlockHeight ?? 0)),
        hasMore: false,
      },
    });
    await sync();
    log.push(bridgeEvent('cursorless', change('CONFIRMED', 'A', 1200)));
    await sync();
    expect(await credited()).toBe(100n);
  });

  it('may write no events as null, no hash as an empty text, and its cursor as a number', async () => {
    const { sync, credited } = await watch('odd');
    const events = [bridgeEvent('odd', change('CONFIRMED', '', 10))];
    bridge.onRequest = ({ query }) => ({
      body:
        query.cursor === '7' ? { events: null, hasMore: false } : { events, hasMore: true, nextCursor: 7 },
    });
    expect([await sync(), await credited()]).toMatchObject([{ status: 'SUCCEEDED' }, 100n]);
  });

  it('that sends a malformed page fails every run in plain sight, until it is mended', async () => {
    const { report, sync, credited } = await watch('malformed');
    report(change('CONFIRMED', 'A', 10));
    const failedEvents = async () => (await service.events('sync_run.failed')).length;
    const before = await failedEvents();
    bridge.onRequest = () => ({ body: { events: [{ txHash: 7 }], hasMore: false } });
    const failure = { status: 'FAILED', lastError: expect.stringContaining('events') };
    expect([await sync(), await sync(), await failedEvents()]).toMatchObject([failure, failure, before + 2]);

    bridge.onRequest = () => undefined;
    expect([await sync(), await credited()]).toMatchObject([{ status: 'SUCCEEDED' }, 100n]);
  });

  it('is asked for fewer events after a page that was too large', async () => {
    const { report, sync, credited } = await watch('wordy');
    report(change('CONFIRMED', 'A', 10));
    bridge.onRequest = ({ query }) =>
      Number(query.limit) > 100 ? { body: 'x'.repeat(2 ** 20 + 1) } : undefined;
    expect([await sync(), await sync(), await credited()]).toMatchObject([
      { status: 'FAILED' },
      { status: 'SUCCEEDED' },
      100n,
    ]);
  });

  it('that names its head has confirmations counted from that, also after a wrong one', async () => {
    const { sync, transfers } = await watch('counted');
    const events = [bridgeEvent('counted', change('CONFIRMED', 'A', 1200))];
    for (const latestBlockHeight of [1_200_000, 1209]) {
      bridge.onRequest = () => ({ body: { events, hasMore: false, latestBlockHeight } });
      await sync();
    }
    expect(await transfers()).toMatchObject([{ confirmations: 10 }]);
  });
});
