import { setImmediate } from 'node:timers/promises';
import { type Chain, ConflictError, findAsset, InvalidInputError } from '../../../domain';
import type { ChainFamily, SignedTransaction } from '../../../providers';
import { parsePayment } from '../../watched-transactions';
import { OwedDto } from '../api/attempts.dto';
import { type Claimant, shareOut } from '../rules/shares';
import { type Owed, type StoredWithdrawal, withdrawalIdOf } from '../withdrawal';

/** About 20 ms of work, after which deposits and health checks get their turn. */
const ITEMS_PER_TURN = 500;
const TERMS = ['to', 'assetId', 'rawAmount', 'memo'] as const;

/** The request's `withdrawals` in the stored spelling, in order. */
export async function parseOwed(plains: unknown[], chain: Chain, family: ChainFamily): Promise<Owed[]> {
  const byId = new Map<string, Owed>();
  for (const [index, plain] of plains.entries()) {
    const { dto, payment } = parsePayment(placeOf(index), OwedDto, plain, chain, family);
    const id = withdrawalIdOf(dto.reference);
    if (byId.has(id)) throw InvalidInputError.at(`${placeOf(index)}.reference`, 'is in this list twice');
    byId.set(id, {
      id,
      reference: dto.reference,
      assetId: findAsset(chain, payment.asset)?.id ?? 0,
      ...payment,
    });
    if (byId.size % ITEMS_PER_TURN === 0) await setImmediate();
  }
  return [...byId.values()];
}

export function placeOf(index: number): string {
  return `withdrawals[${index}]`;
}

export function requireSameTerms(owed: Owed[], chainId: string, known: Map<string, StoredWithdrawal>): void {
  for (const [index, each] of owed.entries()) {
    const stored = known.get(each.id);
    if (stored && (stored.chainId !== chainId || TERMS.some((term) => stored[term] !== each[term]))) {
      const message = 'is the reference of a withdrawal with another chain, payee, asset, amount or memo';
      throw ConflictError.at(`${placeOf(index)}.reference`, message, 'withdrawal_conflict');
    }
  }
}

/** Refuses a transaction that plainly pays otherwise. `alsoNamed` are the withdrawals that earlier requests gave it. */
export function requirePaidBy(
  { payments }: SignedTransaction,
  { assets }: Chain,
  owed: Owed[],
  alsoNamed: Claimant[],
): void {
  if (!payments) return;
  const asked = payments.map(({ contract, ...payment }) => ({
    ...payment,
    asset: assets.find((asset) => asset.contract === contract)?.symbol ?? '',
  }));
  const shares = shareOut(asked, [
    [...new Map([...alsoNamed, ...owed].map((each) => [each.id, each])).values()],
  ]);
  const faults = owed.flatMap(({ id }, index) => {
    const kind = shares.get(id)?.kind;
    const message =
      kind === 'none'
        ? 'is not paid by rawTransaction: the payee, the asset or the memo differs'
        : 'is not the amount that rawTransaction pays this payee';
    return kind === 'exact' ? [] : { field: placeOf(index), message };
  });
  if (faults.length > 0) throw new InvalidInputError(faults);
}
