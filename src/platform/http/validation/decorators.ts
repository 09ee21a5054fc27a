import { applyDecorators } from '@nestjs/common';
import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import {
  ArrayMaxSize,
  ArrayNotEmpty,
  IsBoolean,
  IsDate,
  IsDefined,
  IsIn,
  IsInt,
  IsOptional,
  IsString,
  IsUUID,
  Matches,
  Max,
  Min,
  ValidateBy,
  ValidateIf,
} from 'class-validator';
import { ASSET_SYMBOL, MAX_HEIGHT, MAX_TEXT_LENGTH, STORABLE_TEXT } from '../../../domain';
import { parseBoolean, parseDate, parseWholeNumber } from './parsers';

// Each decorator joins class-validator's rules with the `ApiProperty` that describes them, so a limit is given once.

interface PropertyOptions {
  example?: unknown;
  description?: string;
  /** False lets the field be absent or null. */
  required?: false;
  /** False refuses null in a field that may be absent: for what a PATCH cannot clear. */
  nullable?: false;
}

export interface StringOptions extends PropertyOptions {
  minLength?: number;
  maxLength?: number;
  /** False keeps the spaces around the text. */
  trim?: false;
  /** Counts an emoji as one character, and not as two as `String.length` does. */
  countCodePoints?: true;
}

interface IntOptions extends PropertyOptions {
  minimum?: number;
  maximum?: number;
  /** True refuses digits in a string, which are otherwise read as a number because a query has only strings. */
  strict?: true;
}

/** Text that PostgreSQL can store. */
export function ValidateString(options: StringOptions = {}): PropertyDecorator {
  const { minLength = 1, maxLength = MAX_TEXT_LENGTH, trim = true, countCodePoints, ...rest } = options;
  const faultOf = (value: unknown): string => {
    if (typeof value !== 'string') return 'must be text';
    // A code point takes two units at most, so the rest of a longer text need not be counted.
    const length = countCodePoints ? Array.from(value.slice(0, 2 * maxLength + 1)).length : value.length;
    if (length > maxLength) return `must have ${maxLength} characters or fewer`;
    if (length < minLength)
      return minLength === 1 ? 'must not be empty' : `must have ${minLength} characters or more`;
    return STORABLE_TEXT.test(value)
      ? ''
      : 'must not hold a NUL, another control character or broken Unicode';
  };
  return property(rest, { type: String, minLength, maxLength }, [
    trim && TransformString((text) => text.trim()),
    // One rule for all faults, since class-validator looks each rule up again for each item of a bulk request.
    ValidateBy({
      name: 'isText',
      validator: { validate: (value) => !faultOf(value), defaultMessage: (given) => faultOf(given?.value) },
    }),
  ]);
}

/** A UUID of any version, in lower case. An id that we never issued then gets a 404, and not a 400. */
export function ValidateUuid(options: PropertyOptions = {}): PropertyDecorator {
  return property(options, { type: String, format: 'uuid' }, [
    TransformString((text) => text.trim().toLowerCase()),
    IsUUID('loose', { message: 'must be a UUID' }),
  ]);
}

export function ValidateUuidArray(maxItems: number, options: PropertyOptions = {}): PropertyDecorator {
  const message = `must list from 1 to ${maxItems} UUIDs`;
  return property(options, { type: 'array', items: { type: 'string', format: 'uuid' }, maxItems }, [
    ArrayNotEmpty({ message }),
    ArrayMaxSize(maxItems, { message }),
    IsUUID('loose', { message, each: true }),
  ]);
}

export function ValidateStringArray(maxItems: number, options: PropertyOptions = {}): PropertyDecorator {
  const message = `must list from 1 to ${maxItems} texts`;
  return property(options, { type: 'array', items: { type: 'string' }, maxItems, nullable: true }, [
    ArrayNotEmpty({ message }),
    ArrayMaxSize(maxItems, { message }),
    IsString({ message, each: true }),
  ]);
}

export function ValidateSymbolArray(maxItems: number, options: PropertyOptions = {}): PropertyDecorator {
  const message = `must list from 1 to ${maxItems} symbols of assets`;
  return property(options, { type: 'array', items: { type: 'string' }, maxItems, nullable: true }, [
    ArrayNotEmpty({ message }),
    ArrayMaxSize(maxItems, { message }),
    Matches(ASSET_SYMBOL.pattern, { message, each: true }),
  ]);
}

/** A whole number, by default in the range of block heights. */
export function ValidateInt(options: IntOptions = {}): PropertyDecorator {
  const { minimum = 0, maximum = MAX_HEIGHT, strict, ...rest } = options;
  const message = `must be a whole number from ${minimum} to ${maximum}`;
  return property(rest, { type: 'integer', minimum, maximum }, [
    !strict && TransformString(parseWholeNumber),
    IsInt({ message }),
    Min(minimum, { message }),
    Max(maximum, { message }),
  ]);
}

export function ValidateBoolean(options: PropertyOptions = {}): PropertyDecorator {
  return property(options, { type: Boolean }, [
    TransformString(parseBoolean),
    IsBoolean({ message: 'must be true or false' }),
  ]);
}

export function ValidateEnum(values: readonly string[], options: PropertyOptions = {}): PropertyDecorator {
  return property(options, { type: String, enum: [...values] }, [
    IsIn(values, { message: `must be one of ${values.join(', ')}` }),
  ]);
}

export function ValidateEnumArray(
  values: readonly string[],
  options: PropertyOptions = {},
): PropertyDecorator {
  const message = `must list one or more of ${values.join(', ')}`;
  return property(options, { type: String, isArray: true, enum: [...values] }, [
    ArrayNotEmpty({ message }),
    IsIn(values, { message, each: true }),
  ]);
}

export function ValidateDate(options: PropertyOptions = {}): PropertyDecorator {
  return property(options, { type: String, format: 'date-time' }, [
    TransformString(parseDate),
    IsDate({ message: 'must be a date, or a time with its zone such as 2027-01-31T12:00:00Z' }),
  ]);
}

function TransformString(convert: (text: string) => unknown): PropertyDecorator {
  return Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? convert(value) : value));
}

/** Rules run in the order given, and the first that fails is reported. */
function property(
  { nullable, ...options }: PropertyOptions,
  schema: ApiPropertyOptions,
  rules: (PropertyDecorator | false)[],
): PropertyDecorator {
  const required = options.required ?? true;
  const whenGiven = nullable === false ? ValidateIf((_dto, value) => value !== undefined) : IsOptional();
  return applyDecorators(
    ApiProperty({ ...schema, ...options, required } as ApiPropertyOptions),
    required ? IsDefined({ message: 'is required' }) : whenGiven,
    ...rules.filter((rule) => rule !== false),
  );
}
