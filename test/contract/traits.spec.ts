import type { TransferSource } from '../../src/domain';
import type { Adapter } from '../../src/providers';
import { FAMILIES } from './families';

const CAPABILITIES: Record<TransferSource, Record<keyof Adapter, unknown>> = {
  blocks: {
    probe: true,
    ranges: true,
    witnesses: true,
    reports: false,
    transactions: expect.any(Boolean),
    readDecimals: expect.any(Boolean),
  },
  reports: {
    probe: expect.any(Boolean),
    ranges: false,
    witnesses: false,
    reports: true,
    transactions: expect.any(Boolean),
    readDecimals: false,
  },
  pushed: {
    probe: false,
    ranges: false,
    witnesses: false,
    reports: false,
    transactions: false,
    readDecimals: false,
  },
};

describe.each(FAMILIES)('the $name family', ({ name, family, subject, capabilities }) => {
  const { source, canFork, hasMemos, storedAs } = family.traits;

  it('has a name of its own', () => {
    expect(FAMILIES.filter((other) => other.name === name)).toHaveLength(1);
  });

  it(`has the capabilities that the source "${source}" needs, and none of another source`, () => {
    const { probe, ranges, witnesses, reports, transactions, readDecimals } = capabilities;
    expect({
      probe: Boolean(probe),
      ranges: Boolean(ranges),
      witnesses: Boolean(witnesses),
      reports: Boolean(reports),
      transactions: Boolean(transactions),
      readDecimals: Boolean(readDecimals),
    }).toEqual(CAPABILITIES[source]);
  });

  if (source === 'blocks') {
    it('can look blocks up exactly if it can fork', () => {
      expect(capabilities.ranges?.blocksAt !== undefined).toBe(canFork);
    });
  }

  const siblings = FAMILIES.filter(
    (other) => other.family !== family && other.family.traits.storedAs === storedAs,
  );
  for (const { family: sibling } of siblings) {
    it(`spells and forks like ${sibling.name}, to which a stored chain may move`, () => {
      expect(sibling.traits).toMatchObject({ canFork, hasMemos });
      for (const text of subject.address.pasted)
        expect(sibling.parseDestination(text, null).address).toBe(subject.address.stored);
      for (const text of subject.txHash.pasted) expect(sibling.parseTxHash(text)).toBe(subject.txHash.stored);
    });
  }
});
