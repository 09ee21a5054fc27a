import { cleanUpAfterSuite } from '../../support/cleanup';
import { sumOfCredits } from '../../support/deposits';
import { change, push, PUSH_CHAINS, pushedEvent } from '../../support/push-chain';
import { Service } from '../../support/service';

let service: Service;

cleanUpAfterSuite();
beforeAll(async () => {
  service = await Service.start({ chains: PUSH_CHAINS });
});

async function pushAll(address: string, reports: object[], to = service): Promise<void> {
  await to.watch('pushed', address);
  for (const report of reports) await push(to, address, report);
}

const eventsAt = async (address: string, of = service) =>
  (await of.events()).filter(({ data }) => data.address === address);

const BACK_IN_A = [
  change('SEEN', 'A', 10),
  change('REVERTED', 'A', 10),
  change('SEEN', 'B', 11),
  change('REVERTED', 'B', 11),
  change('CONFIRMED', 'A', 10),
];

describe('a deposit is credited once', () => {
  it.each<[string, object[]]>([
    [
      'after a late sighting of an old block, with enough confirmations to be final',
      [
        change('CONFIRMED', 'B', 12),
        change('SEEN', 'A', 10, { confirmations: 5 }),
        change('REVERTED', 'A', 10),
        change('CONFIRMED', 'B', 12),
      ],
    ],
    ['when its first block comes back', BACK_IN_A.map((report, sequence) => ({ ...report, sequence }))],
    [
      'when numbered reports come in reverse',
      BACK_IN_A.map((report, sequence) => ({ ...report, sequence })).reverse(),
    ],
    [
      'when it is mined again on a chain with no hashes',
      [change('SEEN', null, 10), change('REVERTED', null, 10), change('CONFIRMED', null, 12)],
    ],
    [
      'when an old revert with no hash is repeated',
      [
        change('SEEN', 'A', 10),
        change('REVERTED', null, 10),
        change('CONFIRMED', 'B', 12),
        change('REVERTED', null, 10),
      ],
    ],
  ])('%s', async (name, reports) => {
    await pushAll(name, reports);
    expect(sumOfCredits(await eventsAt(name))).toBe(100n);
  });

  it('when a restored database hears only the report that has the hash', async () => {
    await pushAll('restored', [change('SEEN', null, 10), change('CONFIRMED', 'A', 10)]);
    const restored = await Service.start({ chains: PUSH_CHAINS });
    await pushAll('restored', [change('CONFIRMED', 'A', 10)], restored);
    const events = [...(await eventsAt('restored')), ...(await eventsAt('restored', restored))];
    const [first, again] = events.filter(({ type }) => type === 'transfer.confirmed');
    expect([again.data.id, sumOfCredits(events)]).toEqual([first.data.id, 100n]);
  });
});

describe('a pushed report', () => {
  it('that may be new or a repeat is refused, and applies when it is sent with a sequence', async () => {
    await pushAll('unclear', BACK_IN_A.slice(0, -1));
    expect(
      await service.request('POST', 'observed-events', pushedEvent('unclear', BACK_IN_A.at(-1))),
    ).toMatchObject({
      status: 409,
      body: { code: 'ambiguous_report', errors: [{ field: 'sequence' }] },
    });
    await push(service, 'unclear', { ...BACK_IN_A.at(-1), sequence: 5 });
    expect(sumOfCredits(await eventsAt('unclear'))).toBe(100n);
  });

  it("at a wrong height raises no other transfer's confirmations, and its revert takes back the head", async () => {
    const confirmationsAt = async (address: string) =>
      [...(await service.events('transfer.')).map(({ data }) => data), ...(await service.transfers())]
        .filter((each) => each.address === address)
        .map(({ confirmations }) => confirmations);
    await pushAll('mistake', [change('SEEN', 'X', 1_200_000)]);
    await pushAll('meanwhile', [change('SEEN', 'A', 1200)]);
    await push(service, 'mistake', change('REVERTED', 'X', 1_200_000));
    await pushAll('later', [change('SEEN', 'B', 1201), change('SEEN', 'B', 1201, { confirmations: 2 })]);
    expect([await confirmationsAt('meanwhile'), await confirmationsAt('later')]).toEqual([
      [1, 1],
      [1, 2],
    ]);
    expect(await service.get('chains/pushed')).toMatchObject({ headHeight: 1202 });
  });

  it('of a disabled asset ends a stored transfer, and starts no new one', async () => {
    await service.post('chains/pushed/assets', { symbol: 'OLD', decimals: 6 });
    await pushAll('retired', [change('SEEN', 'A', 10, { asset: 'OLD' })]);
    await service.patch('chains/pushed/assets/OLD', { enabled: false });
    await push(service, 'retired', change('CONFIRMED', 'A', 10, { asset: 'OLD' }));
    const another = pushedEvent('retired', change('CONFIRMED', 'A', 10, { asset: 'OLD', eventIndex: 1 }));
    expect(await service.request('POST', 'observed-events', another)).toMatchObject({
      status: 404,
      body: { code: 'unsupported_asset' },
    });
    expect(sumOfCredits(await eventsAt('retired'))).toBe(100n);
  });

  it('on a disabled chain is told to come again', async () => {
    await service.watch('pushed', 'paused');
    await service.patch('chains/pushed', { enabled: false });
    const { status, headers } = await service.request('POST', 'observed-events', pushedEvent('paused'));
    await service.patch('chains/pushed', { enabled: true });
    expect([status, headers.get('retry-after')]).toEqual([503, '30']);
    expect(await push(service, 'paused')).toMatchObject({ result: 'CREATED' });
  });
});
