import { type EvmTransaction, OP_DEPOSIT, type Receipt } from '../node/wire';

const BLOB_TRANSACTION = 3;
/** Arbitrum's deposits, retryable tickets and internal transactions, whose receipts do not show what they cost. */
const UNPRICED_TYPES = new Set([0x64, 0x68, 0x69, 0x6a]);

/** What a fee depends on, besides the receipt. */
export type FeeTerms = Pick<EvmTransaction, 'type' | 'gasPrice' | 'feeCurrency'>;

/** What the sender paid, in wei, by the node's receipt. Null where that does not tell. */
export function feePaid(receipt: Receipt, { type, gasPrice, feeCurrency }: FeeTerms): bigint | null {
  if (type === OP_DEPOSIT) return 0n;
  const { gasUsed, blobGasUsed, blobGasPrice, l1Fee } = receipt;
  const price = receipt.effectiveGasPrice ?? gasPrice;
  // On Celo a fee may be paid in a token.
  if (
    typeof gasUsed !== 'bigint' ||
    typeof price !== 'bigint' ||
    feeCurrency ||
    UNPRICED_TYPES.has(type ?? 0)
  )
    return null;
  // The OP stack puts an estimate of size in `blobGasUsed` of other types, and does not charge it.
  const blobFee = type === BLOB_TRANSACTION ? (blobGasUsed ?? 0n) * (blobGasPrice ?? 0n) : 0n;
  return gasUsed * price + blobFee + (l1Fee ?? 0n) + operatorFee(receipt, gasUsed);
}

/** The OP stack's Jovian fork changed the formula, and added that estimate of size to every receipt. */
function operatorFee(
  { operatorFeeScalar, operatorFeeConstant, blobGasUsed }: Receipt,
  gasUsed: bigint,
): bigint {
  const scaled = gasUsed * (operatorFeeScalar ?? 0n);
  const isJovian = typeof blobGasUsed === 'bigint';
  return (isJovian ? scaled * 100n : scaled / 10n ** 6n) + (operatorFeeConstant ?? 0n);
}
