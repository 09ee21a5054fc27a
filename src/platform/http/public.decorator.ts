import { SetMetadata } from '@nestjs/common';

export const IS_PUBLIC = Symbol('is public');

/** Lets a route answer without credentials. Every other route needs them. */
export function Public(): MethodDecorator {
  return SetMetadata(IS_PUBLIC, true);
}
