import { type AccountRole, type Caller, ConflictError, ForbiddenError } from '../../domain';

/** What decides whether an account may be given an address, and by whom. */
export interface AccountState {
  id: string;
  role: AccountRole;
  isErased: boolean;
}

export interface NewAccount {
  id: string;
  externalRef: string | null;
  role: AccountRole;
}

export interface ReferencedAccount extends NewAccount {
  externalRef: string;
}

export function accountErased(): ConflictError {
  return ConflictError.at('accountId', 'the account has been erased', 'account_erased');
}

export function accountIdTaken(field: string): ConflictError {
  return ConflictError.at(field, 'another account has this id', 'account_id_taken');
}

/**
 * Which addresses are the business's own decides what is credited, so only an admin may change that. Gives the refusal
 * if the caller may not do `action`, such as "add an address to", to an account with this role.
 */
export function refusalByRole(
  { isAdmin }: Caller,
  role: AccountRole,
  field: string,
  action: string,
): ForbiddenError | undefined {
  if (isAdmin || role === 'CUSTOMER') return undefined;
  return ForbiddenError.at(field, `only an admin may ${action} a ${role} account`);
}

export function requireAllowed(caller: Caller, role: AccountRole, field: string, action: string): void {
  const refusal = refusalByRole(caller, role, field, action);
  if (refusal) throw refusal;
}
