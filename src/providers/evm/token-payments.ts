import type { Asset, Payment } from '../../domain';
import type { Log } from './log';

export const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';

export function addressTopic(address: string): string {
  return `0x${address.slice(2).padStart(64, '0')}`;
}

/** The token payments in these logs, in the order of execution. */
export function tokenPayments(logs: Log[], assets: Asset[]): Payment[] {
  const byContract = new Map(assets.map((asset) => [asset.contract, asset]));
  const ordered = logs.toSorted(
    (a, b) =>
      a.blockNumber - b.blockNumber || a.transactionIndex - b.transactionIndex || a.logIndex - b.logIndex,
  );
  const payments: Payment[] = [];
  for (const [position, log] of ordered.entries()) {
    const previous = ordered[position - 1];
    const repeated = previous?.logIndex === log.logIndex && previous.transactionHash === log.transactionHash;
    const asset = byContract.get(log.address);
    const [topic, from, to, tokenId] = log.topics;
    // An NFT's Transfer has the same first topic, and a fourth.
    const fungible =
      topic === TRANSFER_TOPIC && from && to && !tokenId && /^0x[0-9a-fA-F]{64}$/.test(log.data);
    if (repeated || !asset || !fungible) continue;
    const amount = BigInt(log.data);
    // Anybody can log a transfer of nothing in another's name, and scammers do.
    if (amount === 0n) continue;
    payments.push({
      txHash: log.transactionHash,
      asset,
      from: `0x${from.slice(26)}`,
      to: `0x${to.slice(26)}`,
      amount,
      memo: null,
      blockHeight: log.blockNumber,
      blockHash: log.blockHash,
      blockTimeMs: log.blockTimestamp ? log.blockTimestamp * 1000 : null,
    });
  }
  return payments;
}
