import { toEventSelector } from 'viem/utils';
import type { CoinMove } from '../coin/coin-move';
import { addressIn, firstWordOf } from '../node/log';
import type { Receipt } from '../node/wire';
import { type Dialect, systemAddress } from './dialect';
import { ETHEREUM } from './ethereum';

/** Delivers what was bridged from Ethereum. */
const STATE_SYNC = 0x7f;
/** Pays out bridged coins. It logs a `Transfer` only for the payments that are made through it. */
const COIN_CONTRACT = systemAddress('1010');
const DEPOSIT_TOPIC = toEventSelector('Deposit(address,address,uint256,uint256,uint256)');

export const POLYGON: Dialect = {
  ...ETHEREUM,
  name: 'polygon',
  // Polygon PoS, Mumbai and Amoy.
  networks: [137, 80_001, 80_002],
  types: { ...ETHEREUM.types, [STATE_SYNC]: { movesInReceipt: bridgedCoins } },
  coinMirrors: [...ETHEREUM.coinMirrors, COIN_CONTRACT],
  wrappers: ['0x0d500b1d8e8ef31e21c99d1db9a6444d3adf1270'],
};

function bridgedCoins({ logs }: Receipt): CoinMove[] {
  return logs.flatMap((log) => {
    const [topic, , payee] = log.topics;
    const amount = log.address === COIN_CONTRACT && topic === DEPOSIT_TOPIC && firstWordOf(log);
    return payee && amount ? { from: COIN_CONTRACT, to: addressIn(payee), amount } : [];
  });
}
