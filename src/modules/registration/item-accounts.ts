import {
  type AccountRole,
  type Caller,
  ConflictError,
  type DomainError,
  type ForbiddenError,
  NotFoundError,
  orderedId,
} from '../../domain';
import {
  accountErased,
  accountIdTaken,
  type AccountState,
  type ReferencedAccount,
  refusalByRole,
} from '../accounts';
import type { BulkAddressDto } from './api/registration.dto';

// Which account each item of a registration is for. An item names it by its id, by its reference, or by both.

/** Accounts by their id, or by their reference. */
export type AccountsBy = Map<string, AccountState>;

/** The account to create for each reference, should none have it yet. `byId` has the stored accounts that items name. */
export function accountsToOffer(items: BulkAddressDto[], byId: AccountsBy): ReferencedAccount[] {
  const wanted = new Map<string, { id?: string | null; role?: AccountRole | null }>();
  for (const { externalRef, accountId, role } of items) {
    if (!externalRef) continue;
    const earlier = wanted.get(externalRef);
    wanted.set(externalRef, { id: earlier?.id ?? accountId, role: earlier?.role ?? role });
  }
  const offeredIds = new Set<string>();
  return [...wanted].map(([externalRef, { id, role }]) => {
    // An item whose id is taken is refused for that, and must not take the reference's other items with it.
    const isFree = id && !byId.has(id) && !offeredIds.has(id);
    if (isFree) offeredIds.add(id);
    return { id: isFree ? id : orderedId(), externalRef, role: role ?? 'CUSTOMER' };
  });
}

/** What can be said against an item before its reference has been looked up. */
export function refusalById(
  { accountId, externalRef }: BulkAddressDto,
  byId: AccountsBy,
): DomainError | undefined {
  if (!accountId) return undefined;
  const account = byId.get(accountId);
  if (account?.isErased) return accountErased();
  return account || externalRef ? undefined : noSuchAccount();
}

/** The item's account, or why it has none. `byId` and `byRef` include the accounts that were just created. */
export function accountOf(
  item: BulkAddressDto,
  byId: AccountsBy,
  byRef: AccountsBy,
): AccountState | DomainError {
  const { accountId, externalRef, role } = item;
  const account = externalRef ? byRef.get(externalRef) : byId.get(accountId ?? '');
  if (accountId && account?.id !== accountId)
    return account && !byId.has(accountId)
      ? ConflictError.at(
          'externalRef',
          'belongs to an account with another id than this accountId',
          'external_ref_taken',
        )
      : accountIdTaken('accountId');
  if (!account) return noSuchAccount();
  if (role && role !== account.role)
    return ConflictError.at(
      'role',
      `the account's role is ${account.role}. Change it with PATCH /accounts/{id}`,
      'role_differs',
    );
  return account;
}

export function refusalToAdd(caller: Caller, role: AccountRole): ForbiddenError | undefined {
  return refusalByRole(caller, role, 'address', 'add an address to');
}

function noSuchAccount(): NotFoundError {
  const error = { field: 'accountId', message: 'there is no such account' };
  return new NotFoundError('account_not_found', `${error.field}: ${error.message}`, { fields: [error] });
}
