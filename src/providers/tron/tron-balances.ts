import { z } from 'zod';
import type { BalanceQuery, BalanceReader, BalanceReading } from '../balance-reader';
import type { Call } from '../call';
import { InconsistentError, parseAnswer } from '../provider-error';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import type { TronNode } from './node/tron-node';
import { amountSchema, isUnknown } from './node/wire';
import { hexOf } from './tron-spelling';

/** Few enough to be answered within one block's three seconds, also at a hosted provider's rate. */
const MAX_IN_A_GROUP = 10;
const MAX_TRIES = 8;

const accountSchema = z.object({ address: z.string(), balance: amountSchema });

/**
 * A node tells only the balances after its newest solidified block, and does not name that block. So a group of them
 * counts if the same block is the newest before and after it.
 */
export class TronBalances implements BalanceReader {
  readonly balancesAtOnce = 500;

  constructor(private readonly pool: EndpointPool<TronNode>) {}

  read(queries: BalanceQuery[], _block: undefined, call: Call): Promise<BalanceReading[]> {
    return this.pool.use(call, async (node, own) => {
      const readings: BalanceReading[] = [];
      let before = await node.solid(own);
      for (let misses = 0; readings.length < queries.length;) {
        if (misses === MAX_TRIES)
          throw new InconsistentError('Provider is too slow to tell a balance within one block.');
        const group = queries.slice(
          readings.length,
          readings.length + Math.ceil(MAX_IN_A_GROUP / 2 ** misses),
        );
        const amounts = await Promise.all(group.map((query) => amountOf(node, query, own)));
        const after = await node.solid(own);
        const { height, timeMs } = after;
        misses = after.hash === before.hash ? 0 : misses + 1;
        if (misses === 0) readings.push(...amounts.map((amount) => ({ amount, height, timeMs })));
        before = after;
      }
      return readings;
    });
  }
}

async function amountOf(
  node: TronNode,
  { address, asset }: BalanceQuery,
  call: Call,
): Promise<bigint | null> {
  if (asset.contract !== null) return node.contracts.balance(asset.contract, address, call);
  const answer = await node.api.ask('walletsolidity', 'getaccount', { address: hexOf(address) }, call);
  // An address has no account until it is first paid.
  return isUnknown(answer) ? 0n : parseAnswer(accountSchema, answer, 'account').balance;
}
