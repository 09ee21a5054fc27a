import { Api, type Query, unlessStatus } from '../api/client';
import type { Account, Address, Page, Transfer, Watch } from '../api/types';
import { isUuid } from '../route';

export const MAX_MATCHES = 100;

export interface Matches {
  /** The term that found them. */
  term: string;
  accounts: Page<Account>;
  addresses: Page<Address>;
  transfers: Page<Transfer>;
  watches: Page<Watch>;
  /** The watches whose transaction this one replaced. */
  replaced: Page<Watch>;
}

/** The items of one list that pass a filter, or else the one with this id. */
async function lookUp<Item>(api: Api, list: string, filter: Query, id: string): Promise<Page<Item>> {
  const page = await api.get<Page<Item>>(list, { ...filter, limit: MAX_MATCHES });
  const item =
    page.items.length === 0 && isUuid(id) && (await unlessStatus(404, api.get<Item>(`${list}/${id}`)));
  return item ? { items: [item], nextCursor: null } : page;
}

/** What is stored under the first of these terms that finds anything. Null if none does. */
export async function findMatches(api: Api, terms: string[]): Promise<Matches | null> {
  for (const term of terms) {
    // A bridge's hashes and addresses can look like anything, so the term's shape rules nothing out.
    const pages = await Promise.all([
      lookUp<Account>(api, 'accounts', { externalRef: term, ignoreCase: true }, term),
      lookUp<Address>(api, 'addresses', { address: term, ignoreCase: true }, term),
      lookUp<Transfer>(api, 'transfers', { txHash: term, ignoreCase: true }, term),
      lookUp<Watch>(api, 'watched-transactions', { txHash: term }, term),
      api.get<Page<Watch>>('watched-transactions', { replacedBy: term, limit: MAX_MATCHES }),
    ]);
    const [accounts, addresses, transfers, watches, replaced] = pages;
    if (pages.some(({ items }) => items.length > 0))
      return { term, accounts, addresses, transfers, watches, replaced };
  }
  return null;
}

/** Whether an address was found only by ignoring a letter case that may matter. In hex it never does, nor where all letters are capitals. */
export function hasOtherCase({ term, addresses }: Matches): boolean {
  const isCaseless = /^(0x)?[0-9a-f]+$/i.test(term);
  const differs = ({ address }: Address): boolean =>
    address !== term && address.toUpperCase() !== term && address.toLowerCase() === term.toLowerCase();
  return !isCaseless && addresses.items.some(differs);
}
