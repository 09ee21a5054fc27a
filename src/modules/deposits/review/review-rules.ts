// What a person may decide on a deposit. Each function gives the ruling, or null for a repeat, or throws the refusal.
import { ConflictError, ForbiddenError, InvalidInputError } from '../../../domain';
import type { DepositRow, Ruling } from '../deposit';

export type NewRuling = Omit<Ruling, 'payment'>;

export function approvalOf(
  { status, reason, accountId: own, ruling }: DepositRow,
  named: string | undefined,
): NewRuling | null {
  const isOpen = status === 'NEEDS_REVIEW' || status === 'REJECTED';
  if (!isOpen && (status !== 'CREDITED' || !ruling)) throw notInReview(status);
  const needsAccount = reason === 'NO_CUSTOMER';
  if (needsAccount !== (named !== undefined))
    throw InvalidInputError.at(
      'accountId',
      needsAccount
        ? 'is required, since the deposit has no customer'
        : 'is only for a deposit that has no customer',
    );
  if (isOpen) return { status: 'CREDITED', accountId: named ?? own };
  if ((named ?? own) === own) return null;
  throw ConflictError.at(
    'accountId',
    'differs from the account that has been credited',
    'deposit_already_credited',
  );
}

export function rejectionOf({ status, accountId, ruling }: DepositRow, isAdmin: boolean): NewRuling | null {
  if (status === 'REJECTED' || (status === 'REVERSED' && ruling?.status === 'REVERSED')) return null;
  if (status === 'NEEDS_REVIEW') return { status: 'REJECTED', accountId };
  if (status !== 'CREDITED') throw notInReview(status);
  if (!isAdmin) throw ForbiddenError.at('id', 'is credited, and only an admin may take a credit back');
  return { status: 'REVERSED', accountId };
}

function notInReview(status: string): ConflictError {
  return new ConflictError(
    'deposit_not_in_review',
    `The deposit is ${status}, and so waits for no decision.`,
  );
}
