import type { Hex } from 'viem';
import { decodeEventLog, parseAbi, toEventSelector } from 'viem/utils';
import type { CoinMove } from '../coin/coin-move';
import type { Log } from '../node/log';
import { type CallingTransaction, decodeCall, HANDLE_OPS, SAFE_SELECTOR } from './request';

const SAFE_FAILURE = toEventSelector('ExecutionFailure(bytes32,uint256)');
const SAFE_SUCCESS = toEventSelector('ExecutionSuccess(bytes32,uint256)');
const OPERATION_EVENT = parseAbi([
  'event UserOperationEvent(bytes32 indexed hash, address indexed sender, address indexed paymaster, uint256 nonce, bool success, uint256 gasCost, uint256 gasUsed)',
]);

/** How a Safe or an ERC-4337 entry point says that it ran the calls which a transaction relayed to it. */
export interface Relay {
  /** Set if every relayed call failed. */
  failure: string | null;
  /** Whether a movement of coins only pays for gas. */
  isGas: (move: CoinMove) => boolean;
}

/** Null unless the contract that was called accounts for every call. Only its own logs count: a payee can log anything. */
export function relayOf({ to, input }: CallingTransaction, logs: Log[]): Relay | null {
  const own = logs.filter(({ address }) => address === to);
  if (input?.startsWith(SAFE_SELECTOR)) {
    const has = (topic: string): boolean => own.some(({ topics }) => topics[0] === topic);
    if (!has(SAFE_SUCCESS) && !has(SAFE_FAILURE)) return null;
    return { failure: has(SAFE_SUCCESS) ? null : "The Safe's call failed", isGas: () => false };
  }

  const [operations, beneficiary] = decodeCall(HANDLE_OPS, input)?.args ?? [];
  const successes = own.flatMap(successIn);
  if (!operations?.length || successes.length !== operations.length) return null;
  return {
    failure: successes.includes(true) ? null : 'Every user operation of the bundle failed',
    isGas: (move) => move.to === to || (move.from === to && move.to === beneficiary?.toLowerCase()),
  };
}

function successIn({ topics, data }: Log): boolean[] {
  try {
    const log = { topics: topics as [Hex, ...Hex[]], data: data as Hex };
    return [decodeEventLog({ abi: OPERATION_EVENT, ...log }).args.success];
  } catch {
    return [];
  }
}
