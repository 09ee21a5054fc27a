import { isLosslessNumber, LosslessNumber, parse } from 'lossless-json';
import { z } from 'zod';
import { DIRECTIONS, MAX_HEIGHT, TRANSFER_STATUSES, UNSTORABLE } from '../../domain';
import { normalizeOpaque } from './reported-chains';

/** Parses JSON without rounding: a number that is not a small integer stays as it was written. */
export function parseExactJson(text: string): unknown {
  return parse(text, null, (digits) =>
    /^\d{1,15}$/.test(digits) ? Number(digits) : new LosslessNumber(digits),
  );
}

export function storableText(max: number): z.ZodString {
  return z
    .string('must be text')
    .max(max, `must have ${max} characters or fewer`)
    .refine(
      (text) => !UNSTORABLE.test(text),
      'must not hold a NUL, another control character or broken Unicode',
    );
}

export const reportedName = storableText(255).trim().min(1, 'must not be empty');
const identifier = reportedName.transform(normalizeOpaque);

const wholeNumber = `must be a whole number from 0 to ${MAX_HEIGHT}`;
export const count = z.int(wholeNumber).min(0, wholeNumber).max(MAX_HEIGHT, wholeNumber);

/** One event of the bridge protocol, as `parseExactJson` gives it. */
export const reportSchema = z.object({
  txHash: identifier,
  eventIndex: count,
  address: identifier,
  asset: reportedName,
  amount: z.preprocess(
    (value) => (typeof value === 'number' || isLosslessNumber(value) ? value.toString() : value),
    z.string('must be a decimal string or a number').trim().max(200, 'is too long'),
  ),
  blockHeight: count,
  blockHash: identifier.nullable().default(null),
  confirmations: count,
  direction: z.enum(DIRECTIONS, `must be one of ${DIRECTIONS.join(', ')}`),
  status: z.enum(TRANSFER_STATUSES, `must be one of ${TRANSFER_STATUSES.join(', ')}`),
});
