import type { Entry } from '../../../domain';
import { ZERO_ADDRESS } from '../node/wire';
import type { Dialect } from './dialect';
import { OP_STACK } from './op-stack';

/** The types whose fee may be paid in a token: of CIP-64, and of CIP-42 before it. */
const [CIP_64, CIP_42] = [0x7b, 0x7c];
const ALFAJORES = 44_787;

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

/** USDC takes the most that a fee may be to the zero address, and returns all of it before it logs the true fee. */
function withoutFeeReserves(entries: Entry[]): Entry[] {
  const reserves = new Map<string, Entry>();
  const cancelled = new Set<Entry>();
  for (const entry of entries.filter(({ counterparty }) => counterparty === ZERO_ADDRESS)) {
    const key = [entry.txHash, entry.asset.contract, entry.address, entry.amount].join();
    const reserve = reserves.get(key);
    if (entry.direction === 'OUTBOUND') {
      reserves.set(key, entry);
    } else if (reserve) {
      cancelled.add(reserve).add(entry);
      reserves.delete(key);
    }
  }
  return entries.filter((entry) => !cancelled.has(entry));
}
