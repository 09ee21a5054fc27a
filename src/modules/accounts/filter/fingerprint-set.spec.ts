import fc from 'fast-check';
import { FingerprintSet } from './fingerprint-set';

describe('a set of fingerprints', () => {
  it('keeps all that were added while it grows, and next to no others', () => {
    const added = [0, ...fc.sample(fc.noBias(fc.integer()), { seed: 1, numRuns: 20_000 })];
    const others = fc.sample(fc.noBias(fc.integer()), { seed: 2, numRuns: 20_000 });
    const set = new FingerprintSet();
    for (const fingerprint of added) set.add(fingerprint);

    expect(added.filter((each) => !set.mayHave(each))).toEqual([]);
    expect(others.filter((each) => set.mayHave(each)).length).toBeLessThan(5);
  });
});
