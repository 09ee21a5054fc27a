import type { Receipt } from '../node/wire';
import type { Dialect } from './dialect';
import { ETHEREUM, listedWithdrawals } from './ethereum';

/** A transaction that comes from L1, where its fee was paid. */
const DEPOSIT = 0x7e;
/** The coin's token before the Bedrock upgrade. It still tells balances, and logs nothing. */
const LEGACY_COIN = '0xdeaddeaddeaddeaddeaddeaddeaddeaddead0000';

export const OP_STACK: Dialect = {
  ...ETHEREUM,
  name: 'op-stack',
  // Each with its test network.
  networks: Object.values({
    optimism: [10, 11_155_420],
    base: [8453, 84_532],
    unichain: [130, 1301],
    worldChain: [480, 4801],
    ink: [57_073, 763_373],
    soneium: [1868, 1946],
    opBnb: [204, 5611],
    mode: [34_443, 919],
    zora: [7_777_777, 999_999_999],
    lisk: [1135, 4202],
    bob: [60_808, 808_813],
  }).flat(),

  types: { ...ETHEREUM.types, [DEPOSIT]: { needsTrace: true, mints: true } },
  // Since the Isthmus fork, `withdrawalsRoot` is the root of a contract's storage, and says nothing of the list.
  movesOfBlock: listedWithdrawals,

  feePaid(receipt, terms) {
    if (terms.type === DEPOSIT) return 0n;
    const forGas = ETHEREUM.feePaid(receipt, terms);
    return forGas === null ? null : forGas + (receipt.l1Fee ?? 0n) + operatorFee(receipt);
  },

  coinMirrors: [...ETHEREUM.coinMirrors, LEGACY_COIN],
  wrappers: ['0x4200000000000000000000000000000000000006'],
};

/** The Jovian fork changed the formula. It also put an estimate of size, which is not charged, in `blobGasUsed`. */
function operatorFee({ gasUsed, operatorFeeScalar, operatorFeeConstant, blobGasUsed }: Receipt): bigint {
  const scaled = (gasUsed ?? 0n) * (operatorFeeScalar ?? 0n);
  const isJovian = typeof blobGasUsed === 'bigint';
  return (isJovian ? scaled * 100n : scaled / 10n ** 6n) + (operatorFeeConstant ?? 0n);
}
