import {
  type ArgumentMetadata,
  Injectable,
  type PipeTransform,
  type ValidationError,
  ValidationPipe,
} from '@nestjs/common';
import { type FieldError, InvalidInputError } from '../../domain';
import { UUID } from './fields';

/** More than any honest request has, and few enough that the answer stays small. */
const MAX_REPORTED_ERRORS = 20_000;

@Injectable()
export class RequestValidationPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      whitelist: true,
      forbidNonWhitelisted: true,
      exceptionFactory: (errors) => new InvalidInputError(flatten(errors, '').slice(0, MAX_REPORTED_ERRORS)),
    });
  }

  override async transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    try {
      return await super.transform(value, metadata);
    } catch (error) {
      // The library walks a body recursively, and overflows the stack on one nested thousands deep.
      throw (error as Error).name === 'RangeError'
        ? InvalidInputError.at('body', 'is nested too deeply')
        : error;
    }
  }
}

function flatten(errors: ValidationError[], parent: string): FieldError[] {
  return errors.flatMap(({ property, constraints = {}, children = [] }) => {
    const field = /^\d+$/.test(property)
      ? `${parent}[${property}]`
      : parent
        ? `${parent}.${property}`
        : property;
    const [message] =
      'whitelistValidation' in constraints ? ['is not a known field'] : Object.values(constraints);
    return message === undefined ? flatten(children, field) : [{ field, message }];
  });
}

/** For a route's `:id`, which must be a UUID. */
@Injectable()
export class ParseIdPipe implements PipeTransform<string, string> {
  transform(value: string): string {
    if (!UUID.test(value)) throw InvalidInputError.at('id', 'must be a UUID');
    return value.toLowerCase();
  }
}
