import { Injectable, Module } from '@nestjs/common';
import { z } from 'zod';
import {
  type Asset,
  type ChainConfig,
  type Entry,
  type FamilyTraits,
  InvalidInputError,
} from '../../../src/domain';
import {
  type Adapter,
  ASSET_SETTINGS,
  assetsSetting,
  BehindError,
  type Call,
  ChainFamily,
  type ChainSettings,
  decimalsSetting,
  EndpointPool,
  FOLLOWED_SETTINGS,
  JsonRpc,
  MisconfiguredError,
  type OpenEndpoints,
  parseAnswer,
  type RangePage,
  type RangeReader,
  type RangeRequest,
  readBy,
  RereadingWitness,
  type Spelling,
  witnessesOf,
} from '../../../src/providers';

// A whole chain family, of which the product knows nothing. Some of its heights have no block, its blocks have no
// hashes, and its transactions have inputs and outputs in place of a sender and a recipient.

const movement = z.object({ address: z.string(), amount: z.int().min(0) });

export const blockSchema = z.object({
  height: z.int(),
  timeMs: z.int(),
  transactions: z.array(z.object({ id: z.string(), inputs: z.array(movement), outputs: z.array(movement) })),
});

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

/** One endpoint. */
export class ToyClient {
  constructor(
    private readonly rpc: JsonRpc,
    private readonly network: string | null,
  ) {}

  async verify(call: Call): Promise<void> {
    await this.height(call);
  }

  async head(call: Call) {
    return { height: await this.height(call), timeMs: null };
  }

  /** The newest height, which may have no block. */
  async height(call: Call): Promise<number> {
    const { network, head } = await this.ask(
      'status',
      {},
      z.object({ network: z.string(), head: z.int() }),
      call,
    );
    if (network !== this.network)
      throw new MisconfiguredError('wrong_network', 'Provider is on the wrong network.');
    return head;
  }

  async ask<T>(method: string, params: object, schema: z.ZodType<T>, call: Call): Promise<T> {
    return parseAnswer(schema, await this.rpc.call({ method, params }, call), method);
  }
}

/** One entry for each input and each output, numbered by its place in the transaction. */
export function entriesIn(
  block: z.output<typeof blockSchema>,
  [asset]: Asset[],
  blockHash: string | null,
): Entry[] {
  if (!asset) return [];
  const common = {
    asset,
    counterparty: null,
    memo: null,
    blockHeight: block.height,
    blockHash,
    blockTimeMs: block.timeMs,
  };
  return block.transactions.flatMap(({ id, inputs, outputs }) =>
    [...inputs, ...outputs]
      .map(({ address, amount }, eventIndex): Entry => {
        const direction = eventIndex < inputs.length ? 'OUTBOUND' : 'INBOUND';
        return { ...common, txHash: id, address, direction, eventIndex, amount: BigInt(amount) };
      })
      .filter(({ amount }) => amount > 0n),
  );
}

@Injectable()
export class ToyFamily extends ChainFamily {
  readonly name: string = 'toy';
  readonly traits: FamilyTraits = {
    source: 'blocks',
    storedAs: 'toy',
    canFork: false,
    hasMemos: false,
    requiredByDefault: true,
    readinessField: 'toy_rpc',
  };
  protected readonly spelling = toySpelling;

  settingsSchema(): z.ZodType<ChainSettings> {
    return z.strictObject({ ...FOLLOWED_SETTINGS, network: z.string(), assets: assetsSetting(coinSchema) });
  }

  assetSchema() {
    return coinSchema;
  }

  createAdapter({ network }: ChainConfig, openEndpoints: OpenEndpoints): Adapter {
    const pool = new EndpointPool(
      openEndpoints().map((http) => new ToyClient(new JsonRpc(http, { throttled: [] }), network)),
    );
    const witnesses = witnessesOf(
      pool,
      (client, endpoint) =>
        new RereadingWitness(endpoint, (request, _, call) => this.read(client, request, call)),
    );
    return {
      probe: (call) => pool.probe(call, (client) => client.height(call)),
      ranges: this.ranges(pool),
      witnesses,
    };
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
    const entries = page.blocks.flatMap((block) => entriesIn(block, assets, null));
    return { from, to: page.to, toHash: null, blocks: [], entries };
  }

  protected ranges(pool: EndpointPool<ToyClient>): RangeReader {
    return {
      tip: (scannedHeight, call) =>
        pool.use(call, async (client) => {
          const head = await client.height(call);
          if (scannedHeight !== null && head < scannedHeight) throw new BehindError(head, scannedHeight);
          return { head, headHash: null };
        }),
      read: (request, call) =>
        pool.use(call, async (client, _, endpoint) =>
          readBy(endpoint, await this.read(client, request, call)),
        ),
    };
  }
}

@Module({ providers: [ToyFamily], exports: [ToyFamily] })
export class ToyModule {
  static readonly family = ToyFamily;
}
