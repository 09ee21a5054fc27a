import type { Caller } from '../../../domain';
import { type AddressTerms, requireAllowed } from '../../accounts';
import type { UpdateAddressDto } from '../api/registration.dto';
import type { AccountsBy } from '../item-accounts';

type History = Pick<AddressTerms, 'accountId' | 'formerAccounts'>;

/** The accounts that a change concerns. A move can shorten the time for which an earlier account had the address. */
export function accountsConcerned(before: History, change: UpdateAddressDto): string[] {
  const { accountId = before.accountId, accountFromBlock } = change;
  const isMove = accountId !== before.accountId || accountFromBlock !== undefined;
  const former = isMove ? (before.formerAccounts ?? []) : [];
  return [...new Set([before.accountId, accountId, ...former.map((each) => each.accountId)])];
}

/** Every field but the label decides whose an address's money is, or which of it is seen. */
export function requirePermission(caller: Caller, change: UpdateAddressDto, concerned: AccountsBy): void {
  const [field] =
    Object.entries(change).find(([name, value]) => name !== 'label' && value !== undefined) ?? [];
  if (field === undefined) return;
  for (const { role } of concerned.values()) requireAllowed(caller, role, field, 'change the addresses of');
}
