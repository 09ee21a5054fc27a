import { formerAccountsAfter } from './move';

const moved = { accountId: 'B', formerAccounts: [{ accountId: 'A', toBlock: 1000 }] };
const heights = { head: 100, highestStored: 90 };

describe('the former accounts of an address', () => {
  it('end at the head, or at a stored transfer above it', () => {
    const fresh = { accountId: 'A', formerAccounts: null };
    expect(formerAccountsAfter(fresh, { accountId: 'B' }, heights)).toEqual([
      { accountId: 'A', toBlock: 100 },
    ]);
    expect(formerAccountsAfter(fresh, { accountId: 'B' }, { head: 80, highestStored: 90 })).toEqual([
      { accountId: 'A', toBlock: 90 },
    ]);
    expect(() => formerAccountsAfter(fresh, { accountFromBlock: 95 }, heights)).toThrow(/needs an accountId/);
  });

  it('can be put right after a move at a head that was too high, by a block or by the next move', () => {
    expect(formerAccountsAfter(moved, { accountFromBlock: 91 }, heights)).toEqual([
      { accountId: 'A', toBlock: 90 },
    ]);
    expect(formerAccountsAfter(moved, { accountId: 'C' }, heights)).toEqual([
      { accountId: 'A', toBlock: 100 },
      { accountId: 'B', toBlock: 100 },
    ]);
  });

  it('never change so that a stored transfer would be of another account', () => {
    expect(() => formerAccountsAfter(moved, { accountFromBlock: 90 }, heights)).toThrow(/block 90 is stored/);
    expect(() => formerAccountsAfter(moved, { accountId: 'C', accountFromBlock: 90 }, heights)).toThrow(
      /block 90 is stored/,
    );
    expect(() =>
      formerAccountsAfter(moved, { accountFromBlock: 2000 }, { head: 1500, highestStored: 1200 }),
    ).toThrow(/block 1200 is stored/);
  });
});
