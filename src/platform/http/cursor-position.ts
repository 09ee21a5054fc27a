import { isInt, isString, isUUID, max, min } from 'class-validator';
import { STORABLE_TEXT } from '../../domain';

// A cursor comes from the caller, so the position in it is checked before it reaches a statement.

export type PositionGuard<Position> = (value: unknown) => value is Position;

const LATEST_TIME_MS = Date.UTC(9999, 11, 31);

export function isSequenceNumber(value: unknown): value is number {
  return isInt(value) && min(value, 0) && max(value, Number.MAX_SAFE_INTEGER);
}

/** A time in milliseconds that both `Date` and PostgreSQL can represent. */
export function isTimeMs(value: unknown): value is number {
  return isInt(value) && min(value, 0) && max(value, LATEST_TIME_MS);
}

export function isId(value: unknown): value is string {
  return isString(value) && isUUID(value, 'loose');
}

export function isText(value: unknown): value is string {
  return isString(value) && STORABLE_TEXT.test(value);
}

export function isPairOf<First, Second>(
  isFirst: PositionGuard<First>,
  isSecond: PositionGuard<Second>,
): PositionGuard<[First, Second]> {
  return (value): value is [First, Second] =>
    Array.isArray(value) && value.length === 2 && isFirst(value[0]) && isSecond(value[1]);
}
