import { AddressFilters } from './address-filters';

describe('a page that asks about the bulk registrations in hand', () => {
  const ADDRESS = `0x${'a1'.repeat(20)}`;

  it("waits for its own chain's, and for no other's", async () => {
    let stored = '';
    const addresses = { suffixesAfter: () => Promise.resolve({ suffixes: stored, last: null }) };
    const filters = new AddressFilters({} as any, addresses as any);
    const filter = await filters.newFilter('ours');
    expect(filter.mayBeRegistered(ADDRESS)).toBe(false);

    let commit!: () => void;
    const committed = new Promise<void>((resolve) => (commit = resolve));
    void filters.whileRegistering(new Set(['ours']), () =>
      committed.then(() => (stored = ADDRESS.slice(-16))),
    );
    const [ofOurs, ofOther] = ['ours', 'other'].map((id) => filters.outlastsRegistrations(id, filter));
    commit();

    expect([await ofOurs, await ofOther]).toEqual([false, true]);
  });
});
