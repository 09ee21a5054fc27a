import type { Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { getMetadataStorage, validateSync, ValidationError, ValidationTypes } from 'class-validator';
import type { FieldError } from '../../../domain';

/** More than any honest request has, and few enough that the answer stays small. */
export const MAX_REPORTED_ERRORS = 20_000;
const MAX_QUOTED_NAME_LENGTH = 64;

const fieldsByType = new Map<Type, Set<string>>();
const unknownFieldsByDto = new WeakMap<object, FieldError[]>();

/** Validates as the pipe does, for what is no request of its own: an item of a list, a nested object, a command's options. */
export function validateDto<Dto extends object>(type: Type<Dto>, plain: object): Dto | FieldError[] {
  const dto = toDto(type, plain);
  const errors = errorsIn(dto);
  return errors.length > 0 ? errors.map(toFieldError) : dto;
}

/**
 * class-transformer takes quadratic time in the keys of an object at any depth, and calls the value of a key
 * `constructor`. So it gets only the declared fields that are no object or list, and `@Transform` applies only to those.
 */
export function toDto<Dto>(type: Type<Dto>, plain: unknown): Dto {
  const fields = fieldsOf(type);
  const scalars: Record<string, unknown> = {};
  const nested: Record<string, unknown> = {};
  const unknown: string[] = [];
  const given = plain as Record<string, unknown>;
  for (const name of Object.keys(given)) {
    if (!fields.has(name)) unknown.push(name);
    else (typeof given[name] === 'object' ? nested : scalars)[name] = given[name];
  }
  const dto = Object.assign(plainToInstance(type, scalars) as object, nested);
  if (unknown.length > 0) unknownFieldsByDto.set(dto, unknownFields(unknown));
  return dto as Dto;
}

/** The unknown fields that `toDto` left out, and then the first rule that each declared field breaks. */
export function errorsIn(dto: object): ValidationError[] {
  const unknown = (unknownFieldsByDto.get(dto) ?? []).map(({ field, message }) =>
    Object.assign(new ValidationError(), { property: field, constraints: { message } }),
  );
  return [...unknown, ...validateSync(dto, { stopAtFirstError: true, forbidUnknownValues: false })];
}

export function toFieldError({ property, constraints = {} }: ValidationError): FieldError {
  return { field: property, message: Object.values(constraints).join() };
}

export function unknownFields(names: string[]): FieldError[] {
  return names
    .slice(0, MAX_REPORTED_ERRORS)
    .map((name) => ({ field: name.slice(0, MAX_QUOTED_NAME_LENGTH), message: 'is not a known field' }));
}

function fieldsOf(type: Type): Set<string> {
  const cached = fieldsByType.get(type);
  if (cached) return cached;
  const storage = getMetadataStorage();
  const rules = storage.getTargetValidationMetadatas(type, '', false, false);
  const skipped = rules.find(
    ({ type: kind, constraintCls }) =>
      kind === ValidationTypes.NESTED_VALIDATION ||
      storage.getTargetValidatorConstraints(constraintCls).some(({ async }) => async),
  );
  if (skipped)
    throw new Error(
      `${type.name}.${skipped.propertyName} has a nested or asynchronous rule. Neither is supported.`,
    );
  const fields = new Set(rules.map(({ propertyName }) => propertyName));
  fieldsByType.set(type, fields);
  return fields;
}
