import { Address, scValToBigInt, xdr } from '@stellar/stellar-base';
import { type Asset, netPostings, type Posting } from '../../../domain';
import { symbolTopic } from './event-filters';
import type { StellarEvent } from './events-page';

const FEE_TOPIC = symbolTopic('fee');

export function isFee({ topic }: StellarEvent): boolean {
  return topic[0] === FEE_TOPIC;
}

/** A failed transaction pays too, and a refund is a second event with an amount below zero. */
export function feesIn(events: StellarEvent[], assets: Asset[]): Posting[] {
  const coin = assets.find(({ native }) => native);
  if (!coin) return [];
  // Any contract can emit this topic. Charges and refunds are numbered apart, so only the whole id tells a repeat.
  const fees = events.filter((event) => event.contractId === coin.contract && isFee(event));
  const distinct = new Map(fees.map((event) => [`${event.id} ${event.txHash}`, event]));
  return netPostings([...distinct.values()].flatMap((event) => postingOf(event, coin)));
}

/** A fee that cannot be decoded is left to show as a difference, since a gap would delay deposits. */
function postingOf({ topic, value, txHash, ledger, ledgerClosedAt }: StellarEvent, asset: Asset): Posting[] {
  try {
    const address = Address.fromScVal(xdr.ScVal.fromXDR(topic[1] ?? '', 'base64')).toString();
    const amount = -scValToBigInt(xdr.ScVal.fromXDR(value, 'base64'));
    return [
      {
        kind: 'FEE',
        asset,
        address,
        amount,
        txHash,
        blockHeight: ledger,
        blockHash: null,
        blockTimeMs: ledgerClosedAt,
      },
    ];
  } catch {
    return [];
  }
}
