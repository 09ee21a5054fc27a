import {
  type ArgumentMetadata,
  Injectable,
  Param,
  type PipeTransform,
  type ValidationError,
  ValidationPipe,
} from '@nestjs/common';
import { UUID } from './fields';
import { type FieldError, Problem } from './problem';

/** More than any honest request has, and few enough that the answer stays small. */
const MAX_REPORTED_ERRORS = 20_000;

@Injectable()
export class RequestValidationPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      whitelist: true,
      forbidNonWhitelisted: true,
      exceptionFactory: (errors) => Problem.invalid(flatten(errors, '').slice(0, MAX_REPORTED_ERRORS)),
    });
  }

  override async transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    try {
      return await super.transform(value, metadata);
    } catch (error) {
      // The library walks a body recursively, and overflows the stack on one nested thousands deep.
      throw (error as Error).name === 'RangeError'
        ? Problem.invalidField('body', 'is nested too deeply')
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

const uuidPipe: PipeTransform<string, string> = {
  transform(value) {
    if (!UUID.test(value)) throw Problem.invalidField('id', 'must be a UUID');
    return value.toLowerCase();
  },
};

/** The route's `:id`, which must be a UUID. */
export function IdParam(): ParameterDecorator {
  return Param('id', uuidPipe);
}
