import type { CoinMove } from '../coin/coin-move';

const WEI_PER_NANO_AVAX = 10n ** 9n;
/** On mainnet and on Fuji. Other assets could once be imported too. */
const AVAX_IDS = [
  '21e67317cbc4be2aeb00677ad6462778a8f52274b9d605df2591b23027a87dff',
  '3d9bdac0ed1d761330cf680efdeb1a42159eb387d6d2950c96f7d28f61bbe2aa',
];
const [IMPORT, EXPORT] = [0, 1];

/** The AVAX that a block's imports and exports move. Undefined if the bytes are none of those. */
export function atomicMovesIn(hex: string): CoinMove[] | undefined {
  // Until December 2021 a block had a single such transaction, and no list.
  return unpack(hex, 'list') ?? unpack(hex, 'single');
}

/** Undefined unless the bytes fit the form exactly. */
function unpack(hex: string, form: 'list' | 'single'): CoinMove[] | undefined {
  const bytes = new Packed(hex);
  try {
    // The version of the encoding.
    if (bytes.number(2) !== 0) return undefined;
    const moves = form === 'list' ? bytes.list(() => movesOf(bytes)).flat() : movesOf(bytes);
    return bytes.isAtEnd ? moves : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function movesOf(bytes: Packed): CoinMove[] {
  const type = bytes.number(4);
  // The ids of the network, of this chain and of the other.
  bytes.take(4 + 32 + 32);
  let moves;
  if (type === IMPORT) {
    // Each spent output, with its asset, type and amount, and then its signers.
    bytes.skipList(36 + 32 + 4 + 8, 4);
    moves = bytes.list(() =>
      avaxIn(bytes).map(({ address, amount }) => ({ from: null, to: address, amount })),
    );
  } else if (type === EXPORT) {
    // Each amount includes the fee, and is followed by a nonce.
    moves = bytes.list(() =>
      avaxIn(bytes, 8).map(({ address, amount }) => ({ from: address, to: null, amount })),
    );
    // Each new output's asset, type, amount, lock time and threshold, and then its owners.
    bytes.skipList(32 + 4 + 8 + 8 + 4, 20);
  } else {
    throw new RangeError('Unknown type of transaction.');
  }
  // Each credential's type, and then its signatures.
  bytes.skipList(4, 65);
  return moves.flat();
}

/** An address with an amount, unless that is of another asset. */
function avaxIn(bytes: Packed, trailingBytes = 0): { address: string; amount: bigint }[] {
  const [address, amount, assetId] = [bytes.take(20), bytes.take(8), bytes.take(32)];
  bytes.take(trailingBytes);
  return AVAX_IDS.includes(assetId)
    ? [{ address: `0x${address}`, amount: BigInt(`0x${amount}`) * WEI_PER_NANO_AVAX }]
    : [];
}

/** Avalanche's encoding: big-endian numbers, and lists that start with their length. */
class Packed {
  private offset = 0;
  private readonly bytes: Buffer;

  constructor(hex: string) {
    this.bytes = Buffer.from(hex.slice(2), 'hex');
  }

  get isAtEnd(): boolean {
    return this.offset === this.bytes.length;
  }

  /** In hex. */
  take(length: number): string {
    if (this.offset + length > this.bytes.length) throw new RangeError('Too few bytes.');
    return this.bytes.toString('hex', this.offset, (this.offset += length));
  }

  number(length: number): number {
    return parseInt(this.take(length), 16);
  }

  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.number(4); left > 0; left--) items.push(readItem());
    return items;
  }

  /** Skips a list whose items each have some fixed bytes, and then a list of their own. */
  skipList(fixedBytes: number, innerItemBytes: number): void {
    this.list(() => [this.take(fixedBytes), this.take(this.number(4) * innerItemBytes)]);
  }
}
