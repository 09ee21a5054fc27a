import type { Call } from '../../call';
import { InconsistentError, PrunedError, unless } from '../../provider-error';
import type { RangeRequest } from '../../range-request';
import { assertKeeps } from '../node/history';
import type { MinedTransaction, SolanaNode } from '../node/solana-node';
import { findInSlot, type SlotsRead } from './block-read';

/** A page ends with the slot that brings it this many transactions. */
const ENOUGH_TRANSACTIONS = 200;

/** The first part of one wallet's past. A token transfer need not name the wallet, so its token accounts are asked for too. */
export async function readAddress(
  node: SolanaNode,
  wallet: string,
  { from, to: asked, assets }: RangeRequest,
  call: Call,
): Promise<SlotsRead> {
  const slots = new Map<string, number>();
  let to = asked;
  await assertKeeps(node, from, call);
  for (const asset of assets) {
    const listed = await node.signatures.first(
      await node.mints.accountOf(wallet, asset, call),
      from,
      to,
      call,
    );
    for (const { signature, slot } of listed.found.toReversed()) slots.set(signature, slot);
    ({ to } = listed);
  }

  const inOrder = [...slots].sort(([, a], [, b]) => a - b);
  to = Math.min(to, inOrder[ENOUGH_TRANSACTIONS]?.[1] ?? to);
  const wanted = inOrder.filter(([, slot]) => slot <= to);
  const answers = await node.transactions(
    wanted.map(([signature]) => signature),
    call,
  );
  const transactions: MinedTransaction[] = [];
  const unclearSlots: number[] = [];
  for (const [index, [signature, slot]] of wanted.entries()) {
    // What the node's index lacks may still be in the block.
    const mined =
      answers[index] ??
      (await unless([PrunedError], findInSlot(node, slot, [signature], call)))?.[0] ??
      'unclear';
    if (mined === 'unclear') unclearSlots.push(slot);
    else if (mined !== 'absent' && mined.slot === slot) transactions.push(mined);
    else throw new InconsistentError(`Provider lacks a transaction that it lists in slot ${slot}.`);
  }
  return { to, transactions, unclearSlots };
}
