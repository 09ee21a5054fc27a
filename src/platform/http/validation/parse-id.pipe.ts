import { Injectable, Param, type PipeTransform } from '@nestjs/common';
import { isUUID } from 'class-validator';
import { InvalidInputError } from '../../../domain';

@Injectable()
export class ParseIdPipe implements PipeTransform<string, string> {
  transform(value: string): string {
    if (!isUUID(value, 'loose')) throw InvalidInputError.at('id', 'must be a UUID');
    return value.toLowerCase();
  }
}

/** A route's `:id`, which must be a UUID of any version. */
export function IdParam(): ParameterDecorator {
  return Param('id', ParseIdPipe);
}
