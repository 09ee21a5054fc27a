import type { Type } from '@nestjs/common';
import { TransformationType, type TransformFnParams } from 'class-transformer';
import { defaultMetadataStorage } from 'class-transformer/cjs/storage';
import {
  getMetadataStorage,
  type MetadataStorage,
  ValidationTypes,
  type ValidatorConstraintInterface,
} from 'class-validator';

type RuleMetadata = ReturnType<MetadataStorage['getTargetValidationMetadatas']>[number];
type Condition = (dto: object, value: unknown) => boolean;

interface Rule {
  validator: ValidatorConstraintInterface;
  constraints: unknown[];
  each: boolean;
}

const TO_CLASS = TransformationType.PLAIN_TO_CLASS;
const fieldsByDto = new Map<Type, ReadonlyMap<string, DtoField>>();

/**
 * A DTO's fields by name. Both libraries search their metadata again for every object, which would add half to the
 * time of a bulk request. This searches once for each class, and keeps the libraries' own functions.
 */
export function fieldsOf(type: Type): ReadonlyMap<string, DtoField> {
  const cached = fieldsByDto.get(type);
  if (cached) return cached;
  const storage = getMetadataStorage();
  const byName = storage.groupByPropertyName(storage.getTargetValidationMetadatas(type, '', false, false));
  const fields = new Map(
    Object.entries(byName).map(([name, rules]) => [name, new DtoField(type, name, rules)]),
  );
  fieldsByDto.set(type, fields);
  return fields;
}

/** What the decorators of class-transformer and class-validator say of one field. */
class DtoField {
  private readonly dtoName: string;
  private readonly transforms: ((params: TransformFnParams) => unknown)[];
  /** From `IsOptional` and `ValidateIf`. The rules apply only if all of these hold. */
  private readonly conditions: Condition[] = [];
  private readonly rules: Rule[] = [];

  constructor(
    dtoType: Type,
    readonly name: string,
    metadata: RuleMetadata[],
  ) {
    this.dtoName = dtoType.name;
    this.transforms = defaultMetadataStorage
      .findTransformMetadatas(dtoType, name, TO_CLASS)
      .map(({ transformFn }) => transformFn);
    for (const { type, constraints, constraintCls, each } of metadata) {
      if (type === ValidationTypes.CONDITIONAL_VALIDATION) {
        this.conditions.push(constraints[0] as Condition);
        continue;
      }
      const [constraint] = getMetadataStorage().getTargetValidatorConstraints(constraintCls);
      if (!constraint || constraint.async) {
        throw new Error(`${this.dtoName}.${name} has a nested or asynchronous rule. Neither is supported.`);
      }
      this.rules.push({ validator: constraint.instance, constraints, each });
    }
  }

  readFrom(plain: object): unknown {
    let value = (plain as Record<string, unknown>)[this.name];
    for (const transform of this.transforms) {
      value = transform({ value, key: this.name, obj: plain, type: TO_CLASS, options: {} });
    }
    return value;
  }

  isValidIn(dto: object): boolean {
    const value = (dto as Record<string, unknown>)[this.name];
    for (const applies of this.conditions) if (!applies(dto, value)) return true;
    for (const { validator, constraints, each } of this.rules) {
      const args = { targetName: this.dtoName, property: this.name, object: dto, value, constraints };
      const passes =
        each && Array.isArray(value)
          ? value.every((item) => validator.validate(item, args) === true)
          : validator.validate(value, args) === true;
      if (!passes) return false;
    }
    return true;
  }
}
