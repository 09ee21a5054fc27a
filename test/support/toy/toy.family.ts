import { Injectable, Module } from '@nestjs/common';
import { z } from 'zod';
import { type ChainConfig, InvalidInputError } from '../../../src/domain';
import {
  BehindError,
  type Call,
  ChainFamily,
  type FollowedAdapter,
  type RangePage,
  type RangeReader,
  type RangeRequest,
} from '../../../src/providers';
import type { ForklessAdapter, TraitsOf } from '../../../src/providers/adapter';
import type { ChainSettings, OpenEndpoints, Spelling } from '../../../src/providers/chain-family';
import { readBy } from '../../../src/providers/checking/checkers';
import { RereadingChecker } from '../../../src/providers/checking/rereading-checker';
import { pooledAdapter } from '../../../src/providers/pooled-adapter';
import {
  ASSET_SETTINGS,
  assetsSetting,
  decimalsSetting,
  FOLLOWED_SETTINGS,
} from '../../../src/providers/settings/common-settings';
import { JsonRpc } from '../../../src/providers/transport/json-rpc';
import { EndpointPool } from '../../../src/providers/transport/pool/endpoint-pool';
import { blockSchema, entriesIn, ToyClient } from './toy-client';
import { inspectOnToy, toyBalances, ToyTransactions } from './toy-state';

// A whole chain family, of which the product knows nothing. Some of its heights have no block, its blocks have no
// hashes, and its transactions have inputs and outputs in place of a sender and a recipient.

const coinSchema = z
  .strictObject({ decimals: decimalsSetting, ...ASSET_SETTINGS })
  .transform((coin) => ({ ...coin, contract: null, native: true }));

const toySpelling: Spelling = {
  destination(address, memo) {
    if (!/^toy:[a-z]+$/i.test(address)) throw InvalidInputError.at('address', 'must be TOY: and a name');
    return { address: address.toUpperCase(), memo };
  },
  txHash(text) {
    if (!/^tx\d+$/i.test(text)) throw InvalidInputError.at('txHash', 'must be TX and a number');
    return text.toUpperCase();
  },
};

/** What the toy and the forking toy share. */
export abstract class BaseToyFamily<A extends FollowedAdapter> extends ChainFamily<A> {
  protected abstract readonly finalDepth: number;
  protected readonly spelling = toySpelling;

  settingsSchema(): z.ZodType<ChainSettings> {
    return z.strictObject({ ...FOLLOWED_SETTINGS, network: z.string(), assets: assetsSetting(coinSchema) });
  }

  assetSchema() {
    return coinSchema;
  }

  protected open({ network }: ChainConfig, openEndpoints: OpenEndpoints) {
    const pool = new EndpointPool(
      openEndpoints().map((http) => new ToyClient(new JsonRpc(http, { throttled: [] }), network)),
    );
    const checkerOf = (client: ToyClient, endpoint: number) =>
      new RereadingChecker(endpoint, (request, _, call) => this.read(client, request, call));
    const adapter: Omit<FollowedAdapter, 'forks'> = {
      ...pooledAdapter(pool, checkerOf, inspectOnToy),
      ranges: this.ranges(pool),
      transactions: new ToyTransactions(pool, this.finalDepth),
      balances: toyBalances(pool),
    };
    return { pool, adapter };
  }

  protected async read(
    client: ToyClient,
    { from, to, assets }: RangeRequest,
    call: Call,
  ): Promise<RangePage> {
    const page = await client.ask(
      'blocks',
      { from, to },
      z.object({ to: z.int(), blocks: z.array(blockSchema) }),
      call,
    );
    const entries = page.blocks.flatMap((block) => entriesIn(block, assets));
    return { from, to: page.to, toHash: null, blocks: [], entries };
  }

  protected ranges(pool: EndpointPool<ToyClient>): RangeReader {
    return {
      tip: (scannedHeight, call) =>
        pool.use(call, async (client) => {
          const head = await client.ping(call);
          if (scannedHeight !== null && head < scannedHeight) throw new BehindError(head, scannedHeight);
          return { head, headHash: null };
        }),
      readsWholeBlocks: () => false,
      read: (request, call) =>
        pool.use(call, async (client, _, endpoint) =>
          readBy(endpoint, await this.read(client, request, call)),
        ),
    };
  }
}

@Injectable()
export class ToyFamily extends BaseToyFamily<ForklessAdapter> {
  readonly name = 'toy';
  readonly traits: TraitsOf<ForklessAdapter> = {
    source: 'blocks',
    storedAs: 'toy',
    canFork: false,
    hasMemos: false,
    requiredByDefault: true,
    readinessField: 'toy_rpc',
  };
  protected readonly finalDepth = 0;

  createAdapter(chain: ChainConfig, openEndpoints: OpenEndpoints): ForklessAdapter {
    return { ...this.open(chain, openEndpoints).adapter, forks: null };
  }
}

@Module({ providers: [ToyFamily], exports: [ToyFamily] })
export class ToyModule {
  static readonly family = ToyFamily;
}
