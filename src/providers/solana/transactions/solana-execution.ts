import type { Asset } from '../../../domain';
import { type Execution, paymentMade } from '../../transactions/execution';
import { changesOf } from '../blocks/changes';
import { Movements } from '../blocks/movements';
import type { MinedTransaction } from '../node/solana-node';
import { mayMoveTokens } from '../node/wire';
import { messageOf } from './message';
import { requestOf } from './solana-request';

/** What every node tells of a transaction. It proves no payment, and rules none out unless the transaction failed. */
export async function outcomeOf(mined: MinedTransaction, assets: Asset[]): Promise<Execution> {
  const { signers, error } = mined.transaction;
  const message = messageOf(mined);
  const asked = message && (await requestOf(message, assets));
  const request = asked?.request ?? { payment: null, isRelayed: false };
  return {
    from: signers[0] ?? null,
    nonce: null,
    request,
    failure: error === null ? null : 'The transaction failed',
    mayRunAgain: request.isRelayed && error !== null,
    isCancellation: request.inputs !== undefined && asked?.payments?.length === 0,
    payments: [],
    completeAssets: [],
    otherPayees: [],
  };
}

/** Goes by balances alone. A plain payment is one in which one account lost what one other gained, and no more happened. */
export async function executionOf(
  mined: MinedTransaction,
  outcome: Execution,
  assets: Asset[],
): Promise<Execution> {
  const { transaction } = mined;
  const { keys, signers, tokens } = transaction;
  const movements = new Movements(assets);
  const { entries } = await movements.of(mined);
  const gains = entries.filter(({ direction }) => direction === 'INBOUND');
  const [only] = gains;
  const changes = changesOf(transaction);
  const isPlain = only?.counterparty && changes.filter(({ amount }) => amount > 0n).length === 1;
  // No payee of a batch gains what its sender lost, so none has a counterparty.
  const soleSenderOf = ({ contract }: Asset): string | null => {
    const [loss, another] = changes.filter(
      ({ amount, token }) => amount < 0n && (token?.mint ?? null) === contract,
    );
    return outcome.request.paysOnly && loss && !another ? loss.address : null;
  };
  const unreadable = movements.unreadable(mined);
  // A node that has lost the token balances may list none, just as it does for a transaction that only makes a mint.
  const mayHideTokens = tokens.before.length + tokens.after.length === 0 && mayMoveTokens(keys);

  // These owners may have been paid with no gain to show for it: at another token account, in secret, or less what they paid.
  const inDoubt = [...tokens.before, ...tokens.after].flatMap(({ accountIndex, owner }) =>
    [keys[accountIndex] ?? [], owner ?? []].flat(),
  );
  return {
    ...outcome,
    request: {
      ...outcome.request,
      payment: isPlain
        ? { to: only.address, contract: only.asset.contract, rawAmount: String(only.amount), memo: null }
        : outcome.request.payment,
      ...(isPlain && !outcome.request.paysOnly && { mayDoMore: true }),
    },
    payments: gains.map(({ asset, counterparty, address, amount }) =>
      paymentMade(asset, { from: counterparty ?? soleSenderOf(asset), to: address, amount }),
    ),
    completeAssets: assets
      .filter((asset) => !unreadable.includes(asset) && (asset.native || !mayHideTokens))
      .map(({ symbol }) => symbol),
    otherPayees: [...new Set([...inDoubt, ...signers])].sort(),
  };
}

/** A node gives the error as a name, or as nested names and numbers. */
export function reasonOf(error: unknown): string | null {
  return error === null ? null : JSON.stringify(error).replace(/\W+/g, ' ').trim().slice(0, 200);
}
