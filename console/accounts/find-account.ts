import { Api, ApiError, unlessStatus } from '../api/client';
import type { Account, Page } from '../api/types';
import { isUuid } from '../route';
import { accountName } from './links';

/**
 * The account with exactly this reference or id. One that differs in letter case is named and never taken, since it
 * may be another customer's.
 */
export async function findAccount(api: Api, text: string): Promise<Account | undefined> {
  const { items } = await api.get<Page<Account>>('accounts', { externalRef: text, ignoreCase: true });
  const exact = items.find(({ externalRef }) => externalRef === text);
  if (exact) return exact;
  if (items[0])
    throw ApiError.at('accountId', `No account has this reference. Did you mean ${accountName(items[0])}?`);
  return isUuid(text) ? unlessStatus(404, api.get<Account>(`accounts/${text}`)) : undefined;
}

export function noSuchAccount(): ApiError {
  return ApiError.at('accountId', 'No account has this reference or id.');
}
