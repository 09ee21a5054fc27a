import { setImmediate } from 'node:timers/promises';
import { Injectable, ValidationPipe } from '@nestjs/common';
import { instanceToPlain } from 'class-transformer';
import type { ValidationError } from 'class-validator';
import { InvalidInputError } from '../../../domain';
import { errorsIn, MAX_REPORTED_ERRORS, toDto, toFieldError } from './dto';

/** Turns every `@Body()`, `@Query()` and unnamed `@Param()` into the DTO class that it is declared as, or refuses the request. */
@Injectable()
export class RequestValidationPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      transformerPackage: { plainToInstance: toDto, classToPlain: instanceToPlain },
      exceptionFactory: async (errors) => {
        // Nest runs the pipes of all parameters at once. Waiting a turn lets a bad `:id` be reported first.
        await setImmediate();
        return new InvalidInputError(errors.slice(0, MAX_REPORTED_ERRORS).map(toFieldError));
      },
    });
  }

  /** Nest would silently drop keys such as `__proto__`, which must be refused as unknown fields. */
  protected override stripProtoKeys(): void {
    // The keys can stay, since `toDto` copies only the fields that a DTO declares.
  }

  protected override validate(dto: object): ValidationError[] {
    return errorsIn(dto);
  }
}
