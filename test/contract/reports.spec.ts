import type { ReportPage } from '../../src/providers';
import { connect, FAMILIES, useProvider } from './families';
import { readReports } from './reading';

const reportsIn = (pages: ReportPage[]) => pages.flatMap(({ reports }) => reports);

describe.each(FAMILIES.filter(({ capabilities }) => capabilities.source === 'reports'))(
  'the $name report reader',
  (tested) => {
    const provider = useProvider(tested);
    const read = (cursor?: string | null) => readReports(connect(provider.chain), provider.address, cursor);

    it("reads an address's history in pages, each transfer once and in order", async () => {
      const { address } = provider;
      expect(reportsIn(await read())).toMatchObject(['1', '2', '3'].map((amount) => ({ address, amount })));
    });

    it('goes on from a cursor that another adapter was given, as after a restart', async () => {
      const [first, ...rest] = await read();
      expect(reportsIn(rest)).not.toHaveLength(0);
      expect(await read(first!.nextCursor)).toEqual(rest);
    });

    it('gives an empty last page for an address with no history', async () => {
      expect(await readReports(connect(provider.chain), tested.subject.address.stored)).toMatchObject([
        { reports: [], hasMore: false },
      ]);
    });
  },
);
