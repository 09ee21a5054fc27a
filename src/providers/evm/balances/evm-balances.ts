import { isDeepStrictEqual } from 'node:util';
import type { BlockRef } from '../../../domain';
import type { BalanceQuery, BalanceReader, BalanceReading, TimedBlock } from '../../balance-reader';
import type { Call } from '../../call';
import { ProviderError, RefusalError } from '../../provider-error';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import type { EvmEndpoint } from '../evm-endpoint';
import { isPassingTrouble, UnreadableError } from '../node/unreadable';
import type { Header } from '../node/wire';
import { StateRead } from './state-read';

export class EvmBalances implements BalanceReader {
  private readonly lastReads = new WeakMap<EvmEndpoint, StateRead>();

  constructor(
    private readonly pool: EndpointPool<EvmEndpoint>,
    private readonly quorum: number,
  ) {}

  newestBlock(call: Call): Promise<TimedBlock> {
    return this.pool.use(call, async ({ node }, own) => timed(await node.latest(own)));
  }

  read(queries: BalanceQuery[], block: TimedBlock | undefined, call: Call): Promise<BalanceReading[]> {
    if (!block) throw new Error('Balances of an EVM chain are read at a block.');
    return this.pool.use(call, (endpoint, own) => this.readAt(endpoint, queries, block, own));
  }

  async readPast(
    queries: BalanceQuery[],
    height: number,
    anchor: BlockRef | null,
    call: Call,
  ): Promise<BalanceReading[] | null> {
    const answers = await this.pool.useAll(call, async (endpoint, own) => {
      try {
        const header = await endpoint.node.nearest(height, 'below', own);
        await endpoint.node.anchoredHeaders([], anchor, own);
        return await this.readAt(endpoint, queries, timed(header), own);
      } catch (error) {
        // Most nodes keep no old state, and that must not count against the endpoint.
        const isRefusal = error instanceof RefusalError && !isPassingTrouble(error);
        if (isRefusal || error instanceof UnreadableError) return null;
        throw error;
      }
    });
    const [failure] = answers;
    if (failure instanceof ProviderError && answers.every((each) => each instanceof ProviderError))
      throw failure;
    const given = answers.filter((each) => Array.isArray(each));
    const isAgreed = given.length >= this.quorum && given.every((each) => isDeepStrictEqual(each, given[0]));
    return isAgreed ? (given[0] ?? null) : null;
  }

  private async readAt(
    endpoint: EvmEndpoint,
    queries: BalanceQuery[],
    { height, hash, timeMs }: TimedBlock,
    call: Call,
  ): Promise<BalanceReading[]> {
    const last = this.lastReads.get(endpoint);
    const read =
      last?.blockHash === hash ? last : new StateRead(endpoint.node, hash, endpoint.dialect.multicall);
    this.lastReads.set(endpoint, read);
    return (await read.amounts(queries, call)).map((amount) => ({ amount, height, timeMs }));
  }
}

function timed({ number, hash, timestamp }: Header): TimedBlock {
  return { height: number, hash, timeMs: timestamp * 1000 };
}
