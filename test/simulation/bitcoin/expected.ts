import { type CoinBlock, type CoinTransaction, totalOf } from '../../support/bitcoin/coin-chain';
import type { Posting } from '../common/model';
import type { Expected } from '../oracle';
import { CUSTOMERS } from './traffic';

// What the chain holds for each party, worked out from docs/chains/bitcoin.md with none of the service's code.

function at<Coin extends { address: string }>(address: string, coins: Coin[]): Coin[] {
  return coins.filter((coin) => coin.address === address);
}

function bounded(amount: bigint, most: bigint): bigint {
  return amount < 0n ? 0n : amount > most ? most : amount;
}

/** What each input's address has lost, and how much of that is the fee. */
function lossesIn({ inputs, outputs }: CoinTransaction) {
  const losses = [...new Set(inputs.map(({ address }) => address))]
    .map((address) => {
      const put = totalOf(at(address, inputs));
      return { address, lost: bounded(put - totalOf(at(address, outputs)), put) };
    })
    .sort((a, b) => Number(b.lost - a.lost));
  return losses.map((loss, place) => {
    const paidByOthers = losses.slice(0, place).reduce((sum, { lost }) => sum + lost, 0n);
    return { ...loss, fee: bounded(totalOf(inputs) - totalOf(outputs) - paidByOthers, loss.lost) };
  });
}

export function coinTransfersOn(blocks: CoinBlock[]): Expected[] {
  return blocks.flatMap(({ height: number, hash: blockHash, serial, transactions }) =>
    transactions.flatMap((transaction) => {
      const { txid: hash, inputs, outputs } = transaction;
      // Routinely, customers' coins are only swept, and so pay no customer.
      const mayNeedReview = [inputs, outputs].every((coins) =>
        coins.some(({ address }) => CUSTOMERS.includes(address)),
      );
      const transfer = (address: string, index: number, direction: string, amount: bigint): Expected[] => {
        const line = [number, blockHash, hash, address, 'BTC', index, direction, amount].join(' ');
        const credit = direction === 'INBOUND' && at(address, inputs).length === 0 ? amount : 0n;
        return amount > 0n
          ? [{ line, hash, address, asset: 'BTC', block: { number, serial }, credit, mayNeedReview }]
          : [];
      };
      const spent = lossesIn(transaction).flatMap(({ address, lost, fee }) =>
        transfer(address, 1e6 + inputs.findIndex((coin) => coin.address === address), 'OUTBOUND', lost - fee),
      );
      const received = outputs.flatMap(({ address, amount, vout }) => {
        const change = bounded(
          totalOf(at(address, inputs)) - totalOf(at(address, outputs.slice(0, vout))),
          amount,
        );
        return [
          ...transfer(address, vout, 'INBOUND', amount - change),
          ...transfer(address, change < amount ? 2e6 + vout : vout, 'SELF', change),
        ];
      });
      return [...spent, ...received];
    }),
  );
}

export function feesOn(blocks: CoinBlock[]): Posting[] {
  return blocks.flatMap(({ hash, serial, transactions }) =>
    transactions.flatMap((transaction) =>
      lossesIn(transaction).flatMap(({ address, fee }) =>
        fee > 0n ? { line: `${hash} ${transaction.txid} ${address} ${-fee}`, address, serial } : [],
      ),
    ),
  );
}
