import type { Coin, Transaction } from './block';

/** What one address put into a transaction, less what came back to it as change. */
interface Spending {
  address: string;
  /** The place of the address's first input. */
  firstInput: number;
  /** What went to others. */
  sent: bigint;
  fee: bigint;
}

/** An output, as what came back to its address and what is new there. */
export interface Receipt extends Coin {
  change: bigint;
}

interface Shares {
  spendings: Spending[];
  /** One for each output, in order. `amount` is what is new to the address. */
  receipts: Receipt[];
}

/**
 * Works out who paid and who gained. The result must not depend on which addresses are registered, or registering one
 * would change the stored transfers of another.
 */
export function sharesOf({ inputs, outputs, fee }: Transaction): Shares {
  const byAddress = new Map<string | null, Spending>();
  for (const [place, { address, amount }] of inputs.entries()) {
    const known = byAddress.get(address);
    if (known) known.sent += amount;
    else if (address !== null) byAddress.set(address, { address, firstInput: place, sent: amount, fee: 0n });
  }

  // No more can come back to an address than it put in.
  const receipts = outputs.map(({ address, amount }): Receipt => {
    const spending = byAddress.get(address);
    if (!spending) return { address, amount, change: 0n };
    const change = lesserOf(amount, spending.sent);
    spending.sent -= change;
    return { address, amount: amount - change, change };
  });

  const spendings = [...byAddress.values()];
  chargeFee(spendings, fee);
  return { spendings, receipts };
}

/** The address that spent most pays the fee. Only what it cannot cover falls to the next. */
function chargeFee(spendings: Spending[], fee: bigint): void {
  let owed = fee;
  for (const spending of spendings.toSorted((a, b) => Number(b.sent > a.sent) - Number(b.sent < a.sent))) {
    spending.fee = lesserOf(owed, spending.sent);
    spending.sent -= spending.fee;
    owed -= spending.fee;
  }
}

function lesserOf(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}
