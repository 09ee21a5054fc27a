import { Ledger } from '../../docs/examples/credit-customers';

/** What the documented ledger credits for these events, in base units. */
export function creditedBy(events: any[]): bigint {
  const ledger = new Ledger({ hotWallet: 'none', gasTank: 'none' });
  for (const event of events) ledger.apply(event);
  return [...ledger.balances.values()].reduce((sum, balance) => sum + balance, 0n);
}

/** A report on a deposit of 100 base units. */
export function change(
  status: string,
  blockHash: string | null,
  blockHeight: number,
  more: object = {},
): object {
  const confirmations = status === 'CONFIRMED' ? 3 : 1;
  return { status, blockHash, blockHeight, confirmations, amount: '0.0001', ...more };
}
