import { type Entry, groupBy } from '../../../domain';
import { ZERO_ADDRESS } from '../node/wire';
import { type Dialect, systemAddress } from './dialect';
import { OP_STACK } from './op-stack';

/** The types whose fee may be paid in a token: of CIP-64, and of CIP-42 before it. */
const [CIP_64, CIP_42] = [0x7b, 0x7c];
const ALFAJORES = 44_787;
/** Where a token keeps the reserve for a fee. The second is USDT's. */
const RESERVE_KEEPERS = [ZERO_ADDRESS, systemAddress('ce106a5')];

export const CELO: Dialect = {
  ...OP_STACK,
  name: 'celo',
  // Celo, Celo Sepolia and Alfajores.
  networks: [42_220, 11_142_220, ALFAJORES],

  types: { ...OP_STACK.types, [CIP_64]: { needsTrace: true }, [CIP_42]: { needsTrace: true } },

  feePaid: (receipt, terms) => (terms.feeCurrency ? null : OP_STACK.feePaid(receipt, terms)),
  logsTokenFees: true,
  withoutFeeReserves,

  coinContract: (network) =>
    Number(network) === ALFAJORES
      ? '0xf194afdf50b03e69bd7d057c1aa9e10c9954e4c9'
      : '0x471ece3750da237f93b8e339c536989b8978a438',
};

/**
 * A transaction's first log reserves the most that its fee may be. USDC later returns all of it, and logs the true fee.
 * USDT and cUSD return only what was not used. Neither return is a deposit.
 */
function withoutFeeReserves(entries: Entry[]): Entry[] {
  const byPayer = groupBy(
    entries.filter(({ counterparty }) => RESERVE_KEEPERS.includes(counterparty ?? '')),
    (each) => [each.blockHash, each.txHash, each.asset.contract, each.address, each.counterparty].join(),
  );
  const replacements = new Map<Entry, Entry[]>();
  for (const [reserve, ...later] of byPayer.values()) {
    const refund = later.findLast(({ direction }) => direction === 'INBOUND');
    if (reserve?.direction !== 'OUTBOUND' || !refund || refund.amount > reserve.amount) continue;
    const amount = reserve.amount - refund.amount;
    replacements.set(reserve, amount > 0n ? [{ ...reserve, amount }] : []).set(refund, []);
  }
  return entries.flatMap((entry) => replacements.get(entry) ?? entry);
}
