import { isDefined, isObject } from 'class-validator';
import { validateDto } from '../../../platform/http';
import type { BulkItem } from '../bulk-registration';
import { BulkAddressDto } from './registration.dto';

/** Bounds the answer to a request whose items each have thousands of unknown fields. */
const MAX_ERRORS_PER_ITEM = 10;

/**
 * Items are validated here and not in the pipe, which would refuse the request at once. The well-formed ones must
 * still be checked against what is stored, so that one answer names every bad item.
 */
export function validateBulkItem(plain: unknown): BulkItem {
  if (!isObject(plain)) return [{ field: '', message: 'must be an object' }];
  const item = validateDto(BulkAddressDto, plain);
  if (Array.isArray(item)) return item.slice(0, MAX_ERRORS_PER_ITEM);
  const namesOneAccount = isDefined(item.accountId) !== isDefined(item.externalRef);
  return namesOneAccount ? item : [{ field: 'externalRef', message: 'give either accountId or externalRef' }];
}
