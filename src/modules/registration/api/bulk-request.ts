import { setImmediate } from 'node:timers/promises';
import { isDefined, isObject } from 'class-validator';
import { validateDto } from '../../../platform/http';
import type { BulkItem } from '../bulk-registration';
import { BulkAddressDto } from './registration.dto';

/** Bounds the answer to a request whose items each have thousands of unknown fields. */
const MAX_ERRORS_PER_ITEM = 10;
/** About 10 ms of work. All 10,000 at once would keep deposits and health checks waiting for 300 ms. */
const ITEMS_PER_TURN = 500;

/**
 * Items are validated here and not in the pipe, which would refuse the request at once. The well-formed ones must
 * still be checked against what is stored, so that one answer names every bad item.
 */
export async function validateBulkItems(plains: unknown[]): Promise<BulkItem[]> {
  const items: BulkItem[] = [];
  for (const plain of plains)
    if (items.push(validateItem(plain)) % ITEMS_PER_TURN === 0) await setImmediate();
  return items;
}

/** For use before the items are validated. */
export function chainIdsNamedBy(plains: unknown[]): Set<unknown> {
  return new Set(plains.map((plain) => (plain as { chainId?: unknown } | null)?.chainId));
}

function validateItem(plain: unknown): BulkItem {
  if (!isObject(plain)) return [{ field: '', message: 'must be an object' }];
  const item = validateDto(BulkAddressDto, plain);
  if (Array.isArray(item)) return item.slice(0, MAX_ERRORS_PER_ITEM);
  const namesAccount = isDefined(item.accountId) || isDefined(item.externalRef);
  return namesAccount ? item : [{ field: 'externalRef', message: 'give accountId or externalRef' }];
}
