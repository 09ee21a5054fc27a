import { z } from 'zod';
import { amount, OP_DEPOSIT } from '../node/wire';

const BLOB_TRANSACTION = 3;
/** Arbitrum's deposits, retryable tickets and internal transactions, whose receipts do not show what they cost. */
const UNPRICED_TYPES = new Set([0x64, 0x68, 0x69, 0x6a]);

const orZero = amount.nullish().transform((value) => value ?? 0n);
const chargesSchema = z.object({
  gasUsed: amount,
  effectiveGasPrice: amount.nullish(),
  blobGasUsed: orZero,
  blobGasPrice: orZero,
  l1Fee: orZero,
  operatorFeeScalar: orZero,
  operatorFeeConstant: orZero,
});

/** What the sender paid, in wei, by the node's receipt. Null where that does not tell. */
export function feePaid(
  rawReceipt: unknown,
  { type, gasPrice, feeCurrency }: { type?: number | null; gasPrice?: bigint | null; feeCurrency?: unknown },
): bigint | null {
  if (type === OP_DEPOSIT) return 0n;
  const charges = chargesSchema.safeParse(rawReceipt).data;
  const price = charges?.effectiveGasPrice ?? gasPrice;
  // On Celo a fee may be paid in a token.
  if (!charges || typeof price !== 'bigint' || feeCurrency || UNPRICED_TYPES.has(type ?? 0)) return null;
  // The OP stack has two formulas for this scalar, and which applies depends on the chain's forks.
  if (charges.operatorFeeScalar > 0n) return null;
  // The OP stack puts an estimate of size in `blobGasUsed` of other types, and does not charge it.
  const blobFee = type === BLOB_TRANSACTION ? charges.blobGasUsed * charges.blobGasPrice : 0n;
  return charges.gasUsed * price + blobFee + charges.l1Fee + charges.operatorFeeConstant;
}
