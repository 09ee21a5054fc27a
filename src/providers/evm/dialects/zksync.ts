import { toEventSelector } from 'viem/utils';
import type { CoinMove, CoinMoves } from '../coin/coin-move';
import { addressIn, firstWordOf, type Log, TRANSFER_TOPIC } from '../node/log';
import type { Receipt } from '../node/wire';
import { type Dialect, systemAddress } from './dialect';
import { ETHEREUM } from './ethereum';

/** Keeps the coin's balances, and logs each change. As a token, it would count refunds of gas as deposits and miss mints. */
const COIN_CONTRACT = systemAddress('800a');
/** The sender or its paymaster prepays the whole gas limit to this address, which refunds what was not used. */
const BOOTLOADER = systemAddress('8001');
const MINT_TOPIC = toEventSelector('Mint(address,uint256)');

/** zkSync Era, and the chains that run its virtual machine. */
export const ZKSYNC: Dialect = {
  ...ETHEREUM,
  name: 'zksync',
  networks: Object.values({ era: [324, 300], abstract: [2741, 11_124], sophon: [50_104] }).flat(),
  telltaleField: 'l1BatchNumber',

  // Traces show a delegated call as a second payment, and do not mark all that was undone. Nor does a transaction's
  // `value` prove a payment, since a smart account is free to ignore it.
  movesInReceipt,

  feePaid: (receipt) =>
    movesInReceipt(receipt)?.charges?.reduce(
      (paid, { from, to, amount }) =>
        paid + (from === receipt.from ? amount : 0n) - (to === receipt.from ? amount : 0n),
      0n,
    ) ?? null,
  logsTokenFees: true,

  coinMirrors: [...ETHEREUM.coinMirrors, COIN_CONTRACT],
  wrappers: [],
  multicall: '0xf9cda624fbc7e059355ce98a31693d299facd963',
};

function movesInReceipt({ logs, malformedTransfers }: Receipt): CoinMoves | undefined {
  const logged = logs.filter(({ address }) => address === COIN_CONTRACT).flatMap(moveIn);
  // Every transaction logs its fee, even one of nothing.
  if (logged.length === 0 || malformedTransfers.includes(COIN_CONTRACT)) return undefined;
  const isCharge = ({ from, to }: CoinMove): boolean => from === BOOTLOADER || to === BOOTLOADER;
  const payments = logged.filter((move) => move.amount > 0n && !isCharge(move));
  return Object.assign(payments, { charges: logged.filter(isCharge) });
}

/** A deposit from L1 mints its value to its sender, and the rest to its refund address. If it fails, that gets all. */
function moveIn(log: Log): CoinMove[] {
  const [topic, first, second] = log.topics;
  const amount = firstWordOf(log);
  if (amount === undefined || !first) return [];
  if (topic === MINT_TOPIC) return [{ from: null, to: addressIn(first), amount, isSystemMove: true }];
  return topic === TRANSFER_TOPIC && second
    ? [{ from: addressIn(first), to: addressIn(second), amount }]
    : [];
}
