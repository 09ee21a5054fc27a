import { type FieldError, InvalidInputError } from '../../../domain';
import { checkFields } from '../../../platform/http';
import { BulkAddressDto, MAX_BULK_ADDRESSES } from './registration.dto';

/** Each item of a bulk request, or what is wrong with it. One refusal then names every bad item. */
export function checkBulkItems(body: unknown): (BulkAddressDto | FieldError[])[] {
  return itemsOf(body).map(checkItem);
}

function itemsOf(body: unknown): unknown[] {
  const { addresses, ...others } = (body ?? {}) as { addresses?: unknown };
  const [stranger] = Object.keys(others);
  if (stranger !== undefined) throw InvalidInputError.at(stranger, 'is not a known field');
  if (!Array.isArray(addresses) || addresses.length === 0 || addresses.length > MAX_BULK_ADDRESSES) {
    throw InvalidInputError.at('addresses', `must be a list of 1 to ${MAX_BULK_ADDRESSES} addresses`);
  }
  return addresses;
}

function checkItem(raw: unknown): BulkAddressDto | FieldError[] {
  if (typeof raw !== 'object' || raw === null || Array.isArray(raw))
    return [{ field: '', message: 'must be an object' }];
  const item = checkFields(BulkAddressDto, raw);
  if (Array.isArray(item)) return item.slice(0, 10);
  const namesOneAccount = (item.accountId === undefined) !== (item.externalRef === undefined);
  return namesOneAccount ? item : [{ field: 'externalRef', message: 'give either accountId or externalRef' }];
}
