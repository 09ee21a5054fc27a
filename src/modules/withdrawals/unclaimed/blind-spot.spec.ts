import { blindSpotOf, searchableFrom } from './blind-spot';

const CELO = {
  config: { stallAfterMs: 120_000, coinContract: 'token' },
  assets: [
    { id: 1, enabled: true, native: true },
    { id: 2, enabled: true, contract: 'token' },
  ],
};
const gap = (toBlock: number, assetId: number | null = null) => ({ fromBlock: 10, toBlock, assetId });

describe('the search for a withdrawal of block 50', () => {
  it.each<[string, object, ReturnType<typeof gap>[], string?]>([
    ['runs while the follower keeps up', { headHeight: 1010 }, [], undefined],
    ["runs beside an earlier gap, and another asset's", {}, [gap(49), gap(60, 2)], undefined],
    ['waits for a gap', {}, [gap(50)], 'unread'],
    ["waits for a gap of its coin's other symbol", CELO, [gap(60, 2)], 'unread'],
    ['waits for its asset', { assets: [{ id: 1, enabled: false }] }, [], 'disabled'],
    ['waits for a halted chain', { status: 'HALTED' }, [], 'halted'],
    ['waits for a follower that catches up', { headHeight: 2000 }, [], 'newest'],
    ['waits for the first poll after a break', { scannedAt: new Date(0) }, [], 'newest'],
  ])('%s', (_name, state, unread, word) => {
    const chain: any = {
      ...{ enabled: true, status: 'UP', headHeight: 1000, scannedHeight: 1000, scannedAt: new Date() },
      ...{ config: { stallAfterMs: 120_000 }, assets: [{ id: 1, enabled: true }], ...state },
    };
    const blindSpot = blindSpotOf(chain, unread, { assetId: 1, sinceHeight: 50 });
    expect(blindSpot).toEqual(word && expect.stringContaining(word));
  });
});

it('can search each enabled asset from the end of its last gap', () => {
  const chain: any = { config: {}, assets: [1, 2, 3].map((id) => ({ id, enabled: id !== 3 })) };
  expect(searchableFrom(chain, [gap(49), gap(60, 2)])).toEqual({ 1: 50, 2: 61 });
  expect(searchableFrom(CELO as any, [gap(60, 2)])).toEqual({ 1: 61, 2: 61 });
});
