import { type ArgumentMetadata, Injectable, type PipeTransform, type Type } from '@nestjs/common';
import { InvalidInputError } from '../../../domain';
import { MAX_REPORTED_ERRORS, validateDto } from './validate-dto';

/** Turns every `@Body()`, `@Query()` and unnamed `@Param()` into the DTO class that it is declared as, or refuses the request. */
@Injectable()
export class RequestValidationPipe implements PipeTransform {
  transform(value: unknown, { type, metatype, data }: ArgumentMetadata): unknown {
    if (type === 'custom' || data !== undefined) return value;
    const result = validateDto(metatype as Type<Record<string, unknown>>, value ?? {});
    if (!Array.isArray(result)) return result;
    // Nest runs the pipes of all parameters at once. A rejection arrives after a throw, so a bad `:id` is reported first.
    return Promise.reject(new InvalidInputError(result.slice(0, MAX_REPORTED_ERRORS)));
  }
}
