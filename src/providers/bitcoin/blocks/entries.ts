import type { Asset, Direction, Entry, Posting } from '../../../domain';
import type { TimedBlock } from '../../balance-reader';
import { isReward, REWARD_CONFIRMATIONS, soleAddress, type Transaction } from './block';
import { sharesOf } from './shares';

/**
 * An output is numbered by its index. The other kinds start above any index that fits in a block. These numbers are
 * part of transfers' ids, and so must never change.
 */
const FIRST_INDEX = { spending: 1_000_000, changeWithinDeposit: 2_000_000 };

export interface Movements {
  entries: Entry[];
  postings: Posting[];
}

export interface Scope {
  /** The coin. Nothing moves without it, as when it is disabled. */
  asset: Asset | undefined;
  isWanted?: ((address: string) => boolean) | undefined;
}

export function coinAmong(assets: Asset[]): Asset | undefined {
  return assets.find(({ native }) => native);
}

/** What a transaction moved at each wanted address, spending first. */
export function movementsOf(transaction: Transaction, block: TimedBlock, scope: Scope): Movements {
  const { asset, isWanted = () => true } = scope;
  const { txid: txHash, inputs, outputs } = transaction;
  const entries: Entry[] = [];
  const postings: Posting[] = [];
  const isOurs = ({ address }: { address: string | null }): boolean => address !== null && isWanted(address);
  if (!asset || !(outputs.some(isOurs) || inputs.some(isOurs))) return { entries, postings };

  const { height: blockHeight, hash: blockHash, timeMs: blockTimeMs } = block;
  const minConfirmations = isReward(transaction) ? REWARD_CONFIRMATIONS : undefined;
  const add = (
    address: string,
    direction: Direction,
    eventIndex: number,
    amount: bigint,
    counterparty: string | null,
  ): void => {
    if (amount === 0n) return;
    entries.push({
      txHash,
      asset,
      address,
      direction,
      eventIndex,
      amount,
      counterparty,
      memo: null,
      blockHeight,
      blockHash,
      blockTimeMs,
      minConfirmations,
    });
  };

  const { spendings, receipts } = sharesOf(transaction);
  const payee = soleAddress(receipts.filter(({ amount }) => amount > 0n));
  for (const { address, firstInput, sent, fee } of spendings.filter(isOurs)) {
    add(address, 'OUTBOUND', FIRST_INDEX.spending + firstInput, sent, payee);
    if (fee > 0n)
      postings.push({
        kind: 'FEE',
        txHash,
        asset,
        address,
        amount: -fee,
        blockHeight,
        blockHash,
        blockTimeMs,
      });
  }

  const payer = soleAddress(inputs);
  for (const [index, { address, amount, change }] of receipts.entries()) {
    if (address === null || !isWanted(address)) continue;
    add(address, 'INBOUND', index, amount, payer);
    add(address, 'SELF', amount > 0n ? FIRST_INDEX.changeWithinDeposit + index : index, change, address);
  }
  return { entries, postings };
}
