import type { BlockRef } from '../../../domain';
import type { BalanceQuery, BalanceReader, BalanceReading, TimedBlock } from '../../balance-reader';
import type { Call } from '../../call';
import { BehindError, ForkError, InconsistentError, ProviderError } from '../../provider-error';
import { AnswerTooLargeError } from '../../transport/http-endpoint';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import type { Coin } from '../blocks/block';
import type { BitcoinNode } from '../node/bitcoin-node';
import { scan, type Scan } from './scan';

/** A node tells only what is unspent now. An earlier balance takes every block since, so it goes back a day at most. */
const MAX_BLOCKS_BACK = 144;

export class BitcoinBalances implements BalanceReader {
  readonly takesMinutes = true;
  /** A scan takes about as long for many addresses as for one. */
  readonly balancesAtOnce = 50_000;

  constructor(
    private readonly pool: EndpointPool<BitcoinNode>,
    private readonly quorum: number,
  ) {}

  newestBlock(call: Call): Promise<TimedBlock> {
    return this.pool.use(call, async (node, own) => node.header((await node.head(own)).hash, own));
  }

  async read(queries: BalanceQuery[], given: TimedBlock | undefined, call: Call): Promise<BalanceReading[]> {
    const block = given ?? (await this.newestBlock(call));
    return this.pool.use(call, async (node, own) => {
      // Checked first, to save a scan that could not be used.
      if (!(await node.hasBlock(block, own))) throw new ForkError(block.height);
      const readings = await readingsAt(node, queries, block, own);
      if (!readings)
        throw new InconsistentError(`Provider can no longer tell balances at block ${block.height}.`);
      return readings;
    });
  }

  async readPast(
    queries: BalanceQuery[],
    height: number,
    anchor: BlockRef | null,
    call: Call,
  ): Promise<BalanceReading[] | null> {
    const answers = await this.pool.useAll(call, async (node, own) => {
      const [block] = await node.blocksAt([height], anchor, own);
      return readingsAt(node, queries, await node.header((block as BlockRef).hash, own), own);
    });
    const told = answers.filter((answer) => Array.isArray(answer));
    const [first = null] = told;
    if (told.length >= this.quorum)
      return told.every((readings) =>
        readings.every(({ amount }, index) => amount === first?.[index]?.amount),
      )
        ? first
        : null;

    // An outage must not cost the only chance to learn these amounts.
    const [failure] = answers.filter((answer) => answer instanceof ProviderError);
    if (failure && !answers.includes(null)) throw failure;
    return null;
  }
}

/** Null if the block lies too far back. */
async function readingsAt(
  node: BitcoinNode,
  queries: BalanceQuery[],
  block: TimedBlock,
  call: Call,
): Promise<BalanceReading[] | null> {
  const { height, timeMs } = block;
  const tip = await node.head(call);
  if (tip.height - height > MAX_BLOCKS_BACK || height + 1 < tip.oldestKept) return null;
  const amounts = await amountsAt(node, [...new Set(queries.map(({ address }) => address))], block, call);
  return queries.map(({ address }) => ({ amount: amounts.get(address) ?? null, height, timeMs }));
}

async function amountsAt(
  node: BitcoinNode,
  addresses: string[],
  block: BlockRef,
  call: Call,
): Promise<Scan['amounts']> {
  try {
    return await rollBack(node, await scan(node, addresses, call), block, call);
  } catch (error) {
    if (!(error instanceof AnswerTooLargeError) || addresses.length === 1) throw error;
    const half = Math.ceil(addresses.length / 2);
    return new Map([
      ...(await amountsAt(node, addresses.slice(0, half), block, call)),
      ...(await amountsAt(node, addresses.slice(half), block, call)),
    ]);
  }
}

/** Undoes the blocks from the scan's down to the one above `target`. */
async function rollBack(
  node: BitcoinNode,
  { block, amounts }: Scan,
  target: BlockRef,
  call: Call,
): Promise<Scan['amounts']> {
  if (block.height < target.height) throw new BehindError(block.height, target.height);
  const add = (coins: Coin[], sign: bigint): void => {
    for (const { address, amount } of coins) {
      const balance = address === null ? undefined : amounts.get(address);
      if (address !== null && balance !== undefined) amounts.set(address, balance + sign * amount);
    }
  };

  let hash: string | null = block.hash;
  for (let { height } = block; hash !== null && height > target.height; height--) {
    // Fetched anew, since a balance is the check on what was read before.
    const { transactions, parentHash } = await node.blocks.fetch({ height, hash }, call);
    for (const { inputs, outputs } of transactions) {
      add(inputs, 1n);
      add(outputs, -1n);
    }
    hash = parentHash;
  }
  if (hash !== target.hash) throw new ForkError(target.height);
  if ([...amounts.values()].some((amount) => amount < 0n))
    throw new ProviderError('bad_data', "Provider's unspent outputs contradict its blocks.");
  return amounts;
}
