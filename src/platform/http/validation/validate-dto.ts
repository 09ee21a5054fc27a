import type { Type } from '@nestjs/common';
import { validateSync } from 'class-validator';
import { type FieldError } from '../../../domain';
import { fieldsOf } from './dto-fields';

/** More than any honest request has, and few enough that the answer stays small. */
export const MAX_REPORTED_ERRORS = 20_000;

const MAX_QUOTED_NAME = 64;

export function unknownField(name: string): FieldError {
  return { field: name.slice(0, MAX_QUOTED_NAME), message: 'is not a known field' };
}

/**
 * Makes a DTO of a body, a query or an item of a bulk request, or lists the fields at fault. It stands for
 * `plainToInstance` followed by `validate`, and refuses fields that the DTO does not have.
 */
export function validateDto<Dto extends object>(type: Type<Dto>, plain: object): Dto | FieldError[] {
  const fields = fieldsOf(type);
  const dto = new type() as Record<string, unknown>;
  const errors: FieldError[] = [];
  for (const name of Object.keys(plain)) {
    const field = fields.get(name);
    if (field) dto[name] = field.readFrom(plain);
    else errors.push(unknownField(name));
  }
  for (const field of fields.values()) {
    if (!field.isValidIn(dto)) return [...errors, ...brokenRules(dto)];
  }
  return errors.length > 0 ? errors : (dto as Dto);
}

/** The first rule that each field breaks. Only a refused request pays for class-validator's full run. */
function brokenRules(dto: object): FieldError[] {
  const errors = validateSync(dto, { stopAtFirstError: true }).flatMap(({ property, constraints = {} }) =>
    Object.values(constraints).map((message) => ({ field: property, message })),
  );
  // With no fault to name, an item of a bulk request would be neither stored nor refused.
  if (errors.length === 0)
    throw new Error(`${dto.constructor.name} broke a rule that class-validator passes.`);
  return errors;
}
