import { Injectable, Module } from '@nestjs/common';
import { z } from 'zod';
import type { BlockRef, ChainConfig } from '../../../src/domain';
import {
  BehindError,
  type Call,
  ForkError,
  type ForkReader,
  type RangePage,
  type RangeReader,
  type RangeRequest,
} from '../../../src/providers';
import type { ForkingAdapter, TraitsOf } from '../../../src/providers/adapter';
import type { OpenEndpoints } from '../../../src/providers/chain-family';
import type { EndpointPool } from '../../../src/providers/transport/pool/endpoint-pool';
import { blockSchema, entriesIn, type ToyClient } from './toy-client';
import { BaseToyFamily } from './toy.family';

/** A block is final once the head is this many heights above it. */
export const FINAL_DEPTH = 5;

const headersSchema = z.array(z.object({ height: z.int(), hash: z.string() }));
const pageSchema = z.object({ to: z.int(), blocks: z.array(blockSchema.extend({ hash: z.string() })) });

/** The toy with block hashes and forks. Its heights still have holes. */
@Injectable()
export class ForkingToyFamily extends BaseToyFamily<ForkingAdapter> {
  readonly name = 'forking-toy';
  readonly traits: TraitsOf<ForkingAdapter> = {
    source: 'blocks',
    storedAs: 'forking-toy',
    canFork: true,
    hasMemos: false,
    requiredByDefault: false,
  };
  protected readonly finalDepth = FINAL_DEPTH;

  createAdapter(chain: ChainConfig, openEndpoints: OpenEndpoints): ForkingAdapter {
    const { pool, adapter } = this.open(chain, openEndpoints);
    return { ...adapter, forks: this.forks(pool) };
  }

  protected override async read(
    client: ToyClient,
    { from, to, assets, anchor }: RangeRequest,
    call: Call,
  ): Promise<RangePage> {
    const page = await client.ask('blocks', { from, to }, pageSchema, call);
    // Checked after the read, so that a fork which came just before it is noticed.
    await headersOf(client, anchor, call);
    return {
      from,
      to: page.to,
      toHash: page.blocks.find(({ height }) => height === page.to)?.hash ?? null,
      blocks: page.blocks.map(({ height, hash }) => ({ height, hash })),
      entries: page.blocks.flatMap((block) => entriesIn(block, assets)),
    };
  }

  protected override ranges(pool: EndpointPool<ToyClient>): RangeReader {
    return {
      ...super.ranges(pool),
      tip: (scannedHeight, call) =>
        pool.use(call, async (client) => {
          const headers = await headersOf(client, null, call);
          const head = headers.at(-1)!;
          if (scannedHeight !== null && head.height < scannedHeight)
            throw new BehindError(head.height, scannedHeight);
          return { head: head.height, headHash: head.hash };
        }),
    };
  }

  private forks(pool: EndpointPool<ToyClient>): ForkReader {
    return {
      finalHeights: ({ head }, call) =>
        pool.use(call, async (client) => {
          const headers = await headersOf(client, null, call);
          return {
            confirmable: headers.findLast(({ height }) => height <= head - FINAL_DEPTH)?.height ?? 0,
            finalized: null,
          };
        }),
      assertReplaced: ({ hash }, call) =>
        pool.checkReorg(call, async (client) =>
          (await headersOf(client, null, call)).some((each) => each.hash === hash),
        ),
      blocksAt: (heights, anchor, call) =>
        pool.use(call, async (client) => {
          const headers = await headersOf(client, anchor, call);
          return heights.map((height) => ({
            height,
            hash: headers.find((each) => each.height === height)?.hash ?? null,
          }));
        }),
    };
  }
}

/** Every block of the node's chain, lowest first. That chain must hold `anchor`. */
async function headersOf(client: ToyClient, anchor: BlockRef | null, call: Call): Promise<BlockRef[]> {
  const headers = await client.ask('headers', {}, headersSchema, call);
  if (anchor && !headers.some(({ height, hash }) => height === anchor.height && hash === anchor.hash))
    throw new ForkError(anchor.height);
  return headers;
}

@Module({ providers: [ForkingToyFamily], exports: [ForkingToyFamily] })
export class ForkingToyModule {
  static readonly family = ForkingToyFamily;
}
