import type { Abi, DecodeFunctionDataReturnType, Hex } from 'viem';
import { decodeFunctionData, parseAbi, toFunctionSelector } from 'viem/utils';
import { z } from 'zod';
import type { TransactionRequest } from '../../transactions/execution';
import { transactionSchema } from '../node/wire';

const callSchema = transactionSchema.extend({
  input: z.string().toLowerCase().nullish(),
});
export type CallingTransaction = z.output<typeof callSchema>;

/** What a node's answer and the signed bytes both show. */
type Contents = Pick<CallingTransaction, 'type' | 'from' | 'to' | 'value' | 'input'>;

/** The type of EIP-7702, whose authorizations are signed apart, and give accounts code that lasts. */
const SETS_CODE = 4;

const TRANSFER = parseAbi(['function transfer(address to, uint256 amount)']);

const SAFE_CALL =
  'execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)';
export const SAFE_SELECTOR = toFunctionSelector(SAFE_CALL);

/** ERC-4337's user operation: up to version 0.6 of the entry point, and from 0.7 on. */
const OPERATION = '(address,uint256,bytes,bytes,uint256,uint256,uint256,uint256,uint256,bytes,bytes)';
const PACKED_OPERATION = '(address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes)';
export const HANDLE_OPS = parseAbi([
  `function handleOps(${OPERATION}[] operations, address beneficiary)`,
  `function handleOps(${PACKED_OPERATION}[] operations, address beneficiary)`,
]);

/** The calls whose authority is a signature among their arguments, so that anybody can send them again. */
const RELAYED_SELECTORS = [
  SAFE_CALL,
  ...[OPERATION, PACKED_OPERATION].flatMap((operation) => [
    `handleOps(${operation}[],address)`,
    `handleAggregatedOps((${operation}[],address,bytes)[],address)`,
  ]),
  // ERC-3009
  ...['transfer', 'receive'].flatMap((verb) =>
    ['uint8,bytes32,bytes32', 'bytes'].map(
      (signature) => `${verb}WithAuthorization(address,address,uint256,uint256,uint256,bytes32,${signature})`,
    ),
  ),
  // Forwarders of meta-transactions
  'execute((address,address,uint256,uint256,uint256,bytes),bytes)',
  'execute((address,address,uint256,uint256,uint48,bytes,bytes))',
  'executeBatch((address,address,uint256,uint256,uint48,bytes,bytes)[],address)',
  'execute((address,address,uint256,uint256,uint256,bytes,uint256),bytes32,bytes32,bytes,bytes)',
  'executeMetaTransaction(address,bytes,bytes32,bytes32,uint8)',
].map((signature) => toFunctionSelector(signature).slice(2));

/** Undefined unless the answer is that transaction. */
export function parseTransaction(answer: unknown, txHash: string): CallingTransaction | undefined {
  const transaction = callSchema.safeParse(answer).data;
  return transaction?.hash === txHash ? transaction : undefined;
}

export function requestOf(transaction: Contents): TransactionRequest {
  const { type, from, to, input } = transaction;
  const payment = type === SETS_CODE ? null : paymentOf(transaction);
  if (payment) return { payment, paysOnly: [payment.contract], isRelayed: false };
  const doesNothing = type !== SETS_CODE && to === from && input === '0x';
  return { payment, ...(doesNothing && { paysOnly: [] }), isRelayed: hasSignedCall(input ?? '') };
}

/** Whether the call that the transaction makes has a signed call among its arguments. */
export function wrapsSignedCall({ input }: CallingTransaction): boolean {
  return hasSignedCall(input?.slice(SAFE_SELECTOR.length) ?? '');
}

/** Anywhere in the data, since relayers wrap these calls in batches. A false match only leaves `paid` unknown. */
function hasSignedCall(data: string): boolean {
  return RELAYED_SELECTORS.some((selector) => data.includes(selector));
}

function paymentOf({ to, value, input }: Contents): TransactionRequest['payment'] {
  if (!to) return null;
  if (value) return input === '0x' ? { to, contract: null, rawAmount: String(value), memo: null } : null;
  const [payee, units] = decodeCall(TRANSFER, input)?.args ?? [];
  return payee && units
    ? { to: payee.toLowerCase(), contract: to, rawAmount: String(units), memo: null }
    : null;
}

/** Undefined if the data is no call of these functions. */
export function decodeCall<Functions extends Abi>(
  abi: Functions,
  input: string | null | undefined,
): DecodeFunctionDataReturnType<Functions> | undefined {
  try {
    return decodeFunctionData({ abi, data: (input ?? '0x') as Hex });
  } catch {
    return undefined;
  }
}
