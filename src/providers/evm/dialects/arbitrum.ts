import { z } from 'zod';
import { optionalAddress, optionalAmount } from '../node/wire';
import type { Dialect } from './dialect';
import { ETHEREUM } from './ethereum';

// The first five types come from L1. Their sender is an alias of the one there, which a charge gives the coins to spend.
const DEPOSIT = 0x64;
const UNSIGNED_CALL = 0x65;
const CONTRACT_CALL = 0x66;
const REDEEM_TICKET = 0x68;
const SUBMIT_TICKET = 0x69;
const INTERNAL = 0x6a;
/** Their receipts do not show what they cost. */
const UNPRICED_TYPES = [DEPOSIT, REDEEM_TICKET, SUBMIT_TICKET, INTERNAL];

const transfers = z.array(z.object({ from: optionalAddress, to: optionalAddress, value: optionalAmount }));
const rootSchema = z.object({ beforeEVMTransfers: transfers, afterEVMTransfers: transfers });

export const ARBITRUM: Dialect = {
  ...ETHEREUM,
  name: 'arbitrum',
  networks: Object.values({
    one: [42_161, 421_614],
    nova: [42_170],
    robinhood: [4663, 46_630],
    xai: [660_279],
    plume: [98_866, 98_867],
    eduChain: [41_923, 656_476],
  }).flat(),

  types: {
    ...ETHEREUM.types,
    [UNSIGNED_CALL]: { needsTrace: true },
    [CONTRACT_CALL]: { needsTrace: true },
    [REDEEM_TICKET]: { needsTrace: true },
    // A ticket's value waits in escrow until it is redeemed.
    [SUBMIT_TICKET]: { needsTrace: true, paysNobody: true },
  },
  // Such frames show a ticket's charges and refunds, and the return of its value when it is cancelled or expires.
  systemFrame: 'INVALID',

  feePaid: (receipt, terms) =>
    UNPRICED_TYPES.includes(terms.type ?? 0) ? null : ETHEREUM.feePaid(receipt, terms),

  chargesInTrace(root) {
    // Networks with no dialect ask too, and a schema that fails is slow.
    const around = 'afterEVMTransfers' in (root as object) ? rootSchema.safeParse(root).data : undefined;
    if (!around) return undefined;
    return [...around.beforeEVMTransfers, ...around.afterEVMTransfers].map(({ from, to, value }) => ({
      from: from ?? null,
      to: to ?? null,
      amount: value ?? 0n,
    }));
  },
  onlyTracesShowFees: true,

  // Its WETH logs a `Transfer` for each wrap.
  wrappers: [],
};
