import type { TransferSource } from '../../src/domain';
import { FAMILIES } from './families';

const PROBES = ['probe', 'isProbeOutdated', 'head', 'tryBatch'];
const REQUIRED: Record<TransferSource, string[]> = {
  blocks: [...PROBES, 'lastCalls', 'ranges', 'forks', 'checkers', 'transactions', 'inspect', 'balances'],
  reports: ['reports', 'lastCalls'],
  pushed: [],
};
const OPTIONAL_IF_FOLLOWED = ['readDecimals', 'assetWarnings', 'refusalsAmong', 'balanceChecker'];

describe.each(FAMILIES)('the $name family', ({ name, family, subject, capabilities }) => {
  const { source, canFork, hasMemos, storedAs } = family.traits;

  it('has a name of its own', () => {
    expect(FAMILIES.filter((other) => other.name === name)).toHaveLength(1);
  });

  it(`has the capabilities that the source "${source}" needs, and none of another source`, () => {
    const optional = source === 'blocks' ? OPTIONAL_IF_FOLLOWED : [];
    const members = Object.keys(capabilities).filter((member) => !optional.includes(member));
    expect(capabilities.source).toBe(source);
    expect(members.sort()).toEqual(['source', ...REQUIRED[source]].sort());
  });

  if (capabilities.source === 'blocks') {
    it('can look blocks up, and check that one was replaced, exactly if it can fork', () => {
      const method = expect.any(Function);
      const forks = expect.objectContaining({
        finalHeights: method,
        blocksAt: method,
        assertReplaced: method,
      });
      expect(capabilities.forks).toEqual(canFork ? forks : null);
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
