import type { CoinMove } from '../coin/coin-move';
import { incompleteBlock } from '../node/unreadable';
import type { Block } from '../node/wire';
import type { Dialect } from './dialect';

const WEI_PER_GWEI = 10n ** 9n;
const BLOB_TRANSACTION = 3;
/** Under EIP-7708 this address logs each payment of the coin, but no fee and no beacon withdrawal. */
const TRANSFER_LOGGER = `0x${'e'.padStart(40, 'f')}`;

export const ETHEREUM: Dialect = {
  name: 'ethereum',
  // Mainnet, Sepolia, Holesky and Hoodi.
  networks: [1, 11_155_111, 17_000, 560_048],

  types: Object.fromEntries([0, 1, 2, BLOB_TRANSACTION, 4].map((type) => [type, { needsTrace: true }])),

  movesOfBlock(block) {
    if (block.withdrawalsRoot && !block.withdrawals?.length)
      throw incompleteBlock(block.number, 'withdrawals');
    return listedWithdrawals(block);
  },

  feePaid({ gasUsed, effectiveGasPrice, blobGasUsed, blobGasPrice }, { type, gasPrice }) {
    const price = effectiveGasPrice ?? gasPrice;
    if (typeof gasUsed !== 'bigint' || typeof price !== 'bigint') return null;
    const blobFee = type === BLOB_TRANSACTION ? (blobGasUsed ?? 0n) * (blobGasPrice ?? 0n) : 0n;
    return gasUsed * price + blobFee;
  },

  coinMirrors: [TRANSFER_LOGGER],
  // Mainnet's WETH, and two on Sepolia.
  wrappers: [
    '0xc02aaa39b223fe8d0a0e5c4f27ead9083c756cc2',
    '0xfff9976782d46cc05630d1f6ebab18b2324d6b14',
    '0x7b79995e5f793a07bc00c21412e50ecae098e7f9',
  ],
  multicall: '0xca11bde05977b3631167028862be2a173976ca11',
};

export function listedWithdrawals({ withdrawals }: Pick<Block, 'withdrawals'>): CoinMove[] {
  return (withdrawals ?? []).map(({ address, amount }) => ({
    from: null,
    to: address,
    amount: amount * WEI_PER_GWEI,
  }));
}
