import { type ArgumentMetadata, Injectable, type PipeTransform, type Type } from '@nestjs/common';
import { InvalidInputError } from '../../../domain';
import { validateDto } from './validate-dto';

/** More than any honest request has, and few enough that the answer stays small. */
const MAX_REPORTED_ERRORS = 20_000;
/** No field takes a value nearly this deep, so the body as a whole is reported as the fault. */
const MAX_DEPTH = 1000;

/** Turns every `@Body()`, `@Query()` and unnamed `@Param()` into the DTO class that it is declared as, or refuses the request. */
@Injectable()
export class RequestValidationPipe implements PipeTransform {
  transform(value: unknown, { type, metatype, data }: ArgumentMetadata): unknown {
    if (type === 'custom' || data !== undefined) return value;
    const result = validateDto(metatype as Type<Record<string, unknown>>, value ?? {});
    if (!Array.isArray(result)) return result;
    const error = isDeeperThan(MAX_DEPTH, value)
      ? InvalidInputError.at('body', 'is nested too deeply')
      : new InvalidInputError(result.slice(0, MAX_REPORTED_ERRORS));
    // Nest runs the pipes of all parameters at once. A rejection arrives after a throw, so a bad `:id` is reported first.
    return Promise.reject(error);
  }
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(levels - 1, child));
}
