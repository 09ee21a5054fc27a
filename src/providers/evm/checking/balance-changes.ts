import type { Call } from '../../call';
import { InconsistentError, parseAnswer, RefusalError } from '../../provider-error';
import type { EvmNode } from '../node/evm-node';
import { conflictingBlock, throwIfOutage } from '../node/unreadable';
import { amount, type Header, toQuantity } from '../node/wire';

const INVALID_PARAMS = -32602;
const UNKNOWN_BLOCK = /not found|unknown block/i;

/**
 * How far each address's balance rose in a block. Null if the node has no state for it. A block that `isNew` and that
 * the node does not know is lag, as behind a load balancer.
 */
export async function balanceChanges(
  node: EvmNode,
  { block, addresses, isNew }: { block: Header; addresses: string[]; isNew: boolean },
  call: Call,
): Promise<Map<string, bigint> | null> {
  const ask = (before: unknown, after: unknown): Promise<unknown[]> =>
    node.rpc.callEach(
      addresses.flatMap((address) =>
        [before, after].map((at) => ({ method: 'eth_getBalance', params: [address, at] })),
      ),
      call,
    );
  // By hash, so that the answer cannot be another fork's.
  let answers = await ask({ blockHash: block.parentHash }, { blockHash: block.hash });
  answers.forEach(throwIfOutage);
  const isUnknown = (each: unknown): boolean =>
    each instanceof RefusalError && each.says(UNKNOWN_BLOCK) !== null;
  if (isNew && answers.some(isUnknown)) throw new InconsistentError(`Provider lacks block ${block.number}.`);

  // Some nodes take no hash for a block.
  if (answers.every((each) => each instanceof RefusalError && each.rpcCode === INVALID_PARAMS)) {
    answers = await ask(toQuantity(block.number - 1), toQuantity(block.number));
    answers.forEach(throwIfOutage);
    const [header] = await node.headers([block.number], call);
    if (header?.hash !== block.hash) throw conflictingBlock(block.number);
  }
  if (answers.some((each) => each === null || each instanceof RefusalError)) return null;
  const balanceAt = (index: number): bigint => parseAnswer(amount, answers[index], 'balance');
  return new Map(
    addresses.map((address, index) => [address, balanceAt(2 * index + 1) - balanceAt(2 * index)]),
  );
}
