import { LosslessNumber, parse } from 'lossless-json';
import { z } from 'zod';
import {
  DIRECTIONS,
  MAX_AMOUNT_LENGTH,
  MAX_HEIGHT,
  MAX_TEXT_LENGTH,
  type Report,
  STORABLE_TEXT,
  TRANSFER_STATUSES,
} from '../../domain';
import { normalizeOpaque } from './reported-chains';

/** Parses JSON without rounding: a number that is not a small integer stays as it was written. */
export function parseExactJson(text: string): unknown {
  return parse(text, null, (digits) =>
    /^\d{1,15}$/.test(digits) ? Number(digits) : new LosslessNumber(digits),
  );
}

/** The digits of an amount that `parseExactJson` read from a number or a string. Anything else is left to be refused. */
export function amountAsText(value: unknown): unknown {
  if (typeof value === 'number' || value instanceof LosslessNumber) return value.toString();
  return typeof value === 'string' ? value.trim() : value;
}

/** A chain's clock may run ahead of ours, as Bitcoin's does by up to two hours. */
const MAX_TIME_AHEAD_MS = 24 * 3_600_000;

/** A report as its source wrote it. */
export interface WrittenReport extends Omit<Report, 'blockHash' | 'blockTimeMs'> {
  blockHash?: string | null;
  blockTime?: Date | null;
}

/** Spells a report one way, so that a transfer is recognised whether it was fetched or pushed. */
export function normalizeReport({ blockTime, ...report }: WrittenReport): Report {
  const { txHash, address, asset, blockHash, counterparty, initiator } = report;
  return {
    ...report,
    txHash: normalizeOpaque(txHash.trim()),
    address: normalizeOpaque(address.trim()),
    asset: asset.trim(),
    blockHash: normalizeOptional(blockHash),
    counterparty: normalizeOptional(counterparty),
    initiator: normalizeOptional(initiator),
    blockTimeMs: plausibleTimeMs(blockTime),
  };
}

/** Some languages write a missing text as an empty one. */
function normalizeOptional(text: string | null | undefined): string | null {
  return normalizeOpaque(text?.trim() ?? '') || null;
}

/** Some languages write a missing time as the year 1 or 1970. A wrong time is no reason to refuse a deposit. */
function plausibleTimeMs(time: Date | null | undefined): number | null {
  const timeMs = time?.getTime() ?? 0;
  return timeMs > 0 && timeMs <= Date.now() + MAX_TIME_AHEAD_MS ? timeMs : null;
}

export function storableText(maxLength: number): z.ZodString {
  return z
    .string('must be text')
    .max(maxLength, `must have ${maxLength} characters or fewer`)
    .regex(STORABLE_TEXT, 'must not hold a NUL, another control character or broken Unicode');
}

const nonBlankText = storableText(MAX_TEXT_LENGTH).regex(/\S/, 'must not be empty');

const outOfRange = `must be a whole number from 0 to ${MAX_HEIGHT}`;
export const wholeNumber = z.int(outOfRange).min(0, outOfRange).max(MAX_HEIGHT, outOfRange);

/** One event in a bridge's answer, as `parseExactJson` gives it. */
export const reportSchema = z
  .object({
    txHash: nonBlankText,
    eventIndex: wholeNumber,
    address: nonBlankText,
    asset: nonBlankText,
    amount: z.preprocess(
      amountAsText,
      z.string('must be a decimal string or a number').max(MAX_AMOUNT_LENGTH, 'is too long'),
    ),
    blockHeight: wholeNumber,
    blockHash: nonBlankText.or(z.literal('')).nullish(),
    confirmations: wholeNumber,
    direction: z.enum(DIRECTIONS, `must be one of ${DIRECTIONS.join(', ')}`),
    status: z.enum(TRANSFER_STATUSES, `must be one of ${TRANSFER_STATUSES.join(', ')}`),
    sequence: wholeNumber.nullish(),
    counterparty: storableText(MAX_TEXT_LENGTH).nullish(),
    initiator: storableText(MAX_TEXT_LENGTH).nullish(),
    // The time decides no credit, so a bridge that has its own form of this field is not stopped by it.
    blockTime: z.iso
      .datetime({ offset: true })
      .transform((text) => new Date(text))
      .nullish()
      .catch(null),
  })
  .transform(normalizeReport);
