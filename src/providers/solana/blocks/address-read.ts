import type { Call } from '../../call';
import { InconsistentError } from '../../provider-error';
import type { RangeRequest } from '../../range-request';
import { assertKeeps } from '../node/history';
import type { SolanaNode } from '../node/solana-node';
import type { SlotsRead } from './block-read';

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
  const transactions = wanted.map(([, slot], index) => {
    const mined = answers[index];
    if (mined?.slot !== slot)
      throw new InconsistentError(`Provider lacks a transaction that it lists in slot ${slot}.`);
    return mined;
  });
  return { to, transactions };
}
