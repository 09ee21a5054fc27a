import { applyDecorators, type Type } from '@nestjs/common';
import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsOptional, ValidateBy, ValidateIf } from 'class-validator';
import { z } from 'zod';
import { type FieldError, MAX_HEIGHT, UNSTORABLE } from '../../domain';

// Each decorator here states a request field once: how it is tidied, checked and shown in OpenAPI.

interface FieldOptions {
  example?: unknown;
  description?: string;
  /** `true` takes null as absent. `'not-null'` is for fields of a PATCH that cannot be cleared. */
  optional?: true | 'not-null';
}

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

interface Rule {
  name: string;
  optional: FieldOptions['optional'];
  fault: (value: unknown) => string | undefined;
  tidy: ((text: string) => unknown) | undefined;
}

const rulesByDto = new WeakMap<object, Rule[]>();

/**
 * Applies a DTO's field rules to one item of a bulk request. The validation pipe would refuse the request before
 * its other items could be checked against stored data, and its reflection costs more than storing an item does.
 */
export function checkFields<Dto extends object>(type: Type<Dto>, item: object): Dto | FieldError[] {
  const rules: Rule[] = [];
  for (
    let level: unknown = type.prototype;
    level !== Object.prototype;
    level = Object.getPrototypeOf(level)
  ) {
    rules.push(...(rulesByDto.get(level as object) ?? []));
  }
  const errors = Object.keys(item)
    .filter((field) => !rules.some(({ name }) => name === field))
    .map((field) => ({ field, message: 'is not a known field' }));
  const checked: Record<string, unknown> = {};
  for (const { name, optional, fault, tidy } of rules) {
    const given = (item as Record<string, unknown>)[name] ?? undefined;
    if (given === undefined && optional) continue;
    checked[name] = tidy && typeof given === 'string' ? tidy(given) : given;
    const message = given === undefined ? 'is required' : fault(checked[name]);
    if (message !== undefined) errors.push({ field: name, message });
  }
  return errors.length > 0 ? errors : (checked as Dto);
}

function Field(
  options: FieldOptions,
  schema: ApiPropertyOptions,
  fault: (value: unknown) => string | undefined,
  tidy?: (text: string) => unknown,
): PropertyDecorator {
  const { optional, ...docs } = options;
  const decorators: PropertyDecorator[] = [
    (target, name) => {
      rulesByDto.set(target, [
        ...(rulesByDto.get(target) ?? []),
        { name: String(name), optional, fault, tidy },
      ]);
    },
    ApiProperty({ ...schema, ...docs, required: !optional } as ApiPropertyOptions),
    ValidateBy({
      name: 'field',
      validator: {
        validate: (value) => fault(value) === undefined,
        defaultMessage: (args) => (args?.value === undefined ? 'is required' : String(fault(args.value))),
      },
    }),
  ];
  if (tidy) {
    decorators.push(
      Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? tidy(value) : value)),
    );
  }
  if (optional === true) decorators.push(IsOptional());
  if (optional === 'not-null') decorators.push(ValidateIf((_object, value) => value !== undefined));
  return applyDecorators(...decorators);
}

export function TextField(
  options: FieldOptions & { min?: number; max?: number; verbatim?: true },
): PropertyDecorator {
  const { min = 1, max = 255, verbatim, ...rest } = options;
  const fault = (value: unknown): string | undefined => {
    if (typeof value !== 'string') return 'must be text';
    if (value.length < min) return min === 1 ? 'must not be empty' : `must have ${min} characters or more`;
    if (value.length > max) return `must have ${max} characters or fewer`;
    return UNSTORABLE.test(value)
      ? 'must not hold a NUL, another control character or broken Unicode'
      : undefined;
  };
  const tidy = verbatim ? undefined : (text: string) => text.trim();
  return Field(rest, { type: String, minLength: min, maxLength: max }, fault, tidy);
}

export function UuidField(options: FieldOptions = {}): PropertyDecorator {
  const fault = (value: unknown): string | undefined =>
    typeof value === 'string' && UUID.test(value) ? undefined : 'must be a UUID';
  return Field(options, { type: String, format: 'uuid' }, fault, (text) => text.trim().toLowerCase());
}

export function IntegerField(options: FieldOptions & { min?: number; max?: number }): PropertyDecorator {
  const { min = 0, max = MAX_HEIGHT, ...rest } = options;
  const fault = (value: unknown): string | undefined =>
    typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max
      ? undefined
      : `must be a whole number from ${min} to ${max}`;
  const tidy = (text: string): unknown => (/^\d+$/.test(text) ? Number(text) : text);
  return Field(rest, { type: 'integer', minimum: min, maximum: max }, fault, tidy);
}

export function BooleanField(options: FieldOptions): PropertyDecorator {
  const fault = (value: unknown): string | undefined =>
    typeof value === 'boolean' ? undefined : 'must be true or false';
  const tidy = (text: string): unknown => (text === 'true' || text === 'false' ? text === 'true' : text);
  return Field(options, { type: Boolean }, fault, tidy);
}

export function EnumField(values: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  const fault = (value: unknown): string | undefined =>
    values.includes(value as string) ? undefined : `must be one of ${values.join(', ')}`;
  return Field(options, { type: String, enum: [...values] }, fault);
}

export function EnumListField(values: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  const fault = (value: unknown): string | undefined =>
    Array.isArray(value) && value.length > 0 && value.every((item) => values.includes(item as string))
      ? undefined
      : `must list one or more of ${values.join(', ')}`;
  return Field(options, { type: String, isArray: true, enum: [...values] }, fault);
}

const isoTime = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

export function TimeField(options: FieldOptions): PropertyDecorator {
  const fault = (value: unknown): string | undefined =>
    value instanceof Date
      ? undefined
      : 'must be a date, or a time with its zone such as 2027-01-31T12:00:00Z';
  const tidy = (text: string): unknown => {
    // A query string turns the + of an unescaped offset into a space.
    const spelled = text.trim().replace(/ (?=\d\d:\d\d$)/, '+');
    return isoTime.safeParse(spelled).success ? new Date(spelled) : text;
  };
  return Field(options, { type: String, format: 'date-time' }, fault, tidy);
}
