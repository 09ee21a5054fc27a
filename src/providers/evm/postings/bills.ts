import type { CoinMove } from '../coin/coin-move';
import type { BlockPayments } from '../coin/traces';
import type { FeeTerms } from '../dialects/dialect';
import type { Block } from '../node/wire';

/** Who pays for one transaction. */
export interface Bill extends FeeTerms {
  txHash: string;
  address: string;
  /** What the address gained, where the trace tells. Otherwise that takes the receipt. */
  change?: bigint;
}

export function billsIn(block: Pick<Block, 'transactions'>, payments?: BlockPayments): Bill[] {
  // A transaction that is listed twice ran once.
  const transactions = new Map(block.transactions.map((each) => [each.hash, each]));
  return [...transactions.values()].flatMap(({ hash: txHash, from, type, gasPrice, feeCurrency }): Bill[] => {
    const charges = payments?.get(txHash)?.charges;
    if (charges) return charges.flatMap((charge) => billsOfCharge(txHash, charge));
    return from ? [{ txHash, address: from, type, gasPrice, feeCurrency }] : [];
  });
}

function billsOfCharge(txHash: string, { from, to, amount }: CoinMove): Bill[] {
  if (amount === 0n) return [];
  return [
    ...(from ? [{ txHash, address: from, change: -amount }] : []),
    ...(to ? [{ txHash, address: to, change: amount }] : []),
  ];
}

export function billsToText(bills: Bill[]): string {
  return JSON.stringify(bills, (_key, value: unknown) =>
    typeof value === 'bigint' ? String(value) : (value ?? undefined),
  );
}

export function billsFromText(text: string): Bill[] {
  return JSON.parse(text, (key, value: unknown) =>
    key === 'change' || key === 'gasPrice' ? BigInt(value as string) : value,
  ) as Bill[];
}
