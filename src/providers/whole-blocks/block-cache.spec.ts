import { inspect } from 'node:util';
import { BlockCache } from './block-cache';

describe('a Bitcoin block that is kept', () => {
  afterEach(() => {
    jest.useRealTimers();
    jest.restoreAllMocks();
  });

  it('is the same after it has been packed and collected', () => {
    jest.useFakeTimers();
    const outputs = [
      { address: 'a', amount: 2_099_999_997_690_001n },
      { address: null, amount: 0n },
    ];
    const transactions = [{ txid: 't', inputs: [], outputs, fee: 0n }];
    const block = { height: 1, hash: 'h', timeMs: 5, parentHash: null, transactions, coinCount: 2 };
    const kept = new BlockCache({ maxBlocks: 5, large: { maxSize: 10, sizeOf: () => 2 } });
    kept.add(block);
    jest.runAllTimers();
    jest.spyOn(WeakRef.prototype, 'deref').mockReturnValue(undefined);
    expect(kept.get(block) === block).toBe(false);
    expect(inspect(kept.get(block), { depth: null })).toBe(inspect(block, { depth: null }));
  });
});

describe('a cache of blocks', () => {
  const [a, b, c] = [
    { height: 1, hash: 'a', parentHash: null },
    { height: 2, hash: 'b', parentHash: 'a' },
    { height: 3, hash: 'c', parentHash: 'b' },
  ];

  it('gives the blocks that lead up to one, unless one of them has been dropped', () => {
    const cache = new BlockCache({ maxBlocks: 2 });
    for (const block of [a, b, c]) cache.add(block);
    expect(cache.upTo(c, 2)).toEqual([b, c]);
    expect(cache.upTo(c, 1)).toBeUndefined();
  });

  it('gives no block for its hash at another height', () => {
    const cache = new BlockCache({ maxBlocks: 2 });
    cache.add(a);
    expect(cache.peek({ height: 2, hash: 'a' })).toBeUndefined();
  });
});
