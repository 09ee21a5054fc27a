import { z } from 'zod';
import type { Asset, Entry } from '../../../src/domain';
import { type Call, MisconfiguredError } from '../../../src/providers';
import { parseAnswer } from '../../../src/providers/provider-error';
import type { JsonRpc } from '../../../src/providers/transport/json-rpc';

const movement = z.object({ address: z.string(), amount: z.int().min(0) });

export const blockSchema = z.object({
  height: z.int(),
  hash: z.string().nullable().default(null),
  timeMs: z.int(),
  transactions: z.array(z.object({ id: z.string(), inputs: z.array(movement), outputs: z.array(movement) })),
});

export type ToyBlock = z.output<typeof blockSchema>;

/** One endpoint. */
export class ToyClient {
  constructor(
    private readonly rpc: JsonRpc,
    private readonly network: string | null,
  ) {}

  async verify(call: Call): Promise<void> {
    await this.ping(call);
  }

  async head(call: Call) {
    return { height: await this.ping(call), timeMs: null };
  }

  /** The newest height, which may have no block. */
  async ping(call: Call): Promise<number> {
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

  /** The whole chain, from which the toy answers every question about a transaction or a balance. */
  allBlocks(call: Call): Promise<ToyBlock[]> {
    return this.ask('allBlocks', {}, z.array(blockSchema), call);
  }

  async ask<T>(method: string, params: object, schema: z.ZodType<T>, call: Call): Promise<T> {
    return parseAnswer(schema, await this.rpc.call({ method, params }, call), method);
  }
}

/** One entry for each input and each output, numbered by its place in the transaction. */
export function entriesIn(block: ToyBlock, [asset]: Asset[]): Entry[] {
  if (!asset) return [];
  const common = {
    asset,
    counterparty: null,
    memo: null,
    blockHeight: block.height,
    blockHash: block.hash,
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
