import { createParamDecorator, SetMetadata } from '@nestjs/common';
import type { Caller, Role } from '../../domain';
import type { AuthenticatedRequest } from './authenticated-request';

export const WRITE_ROLE = Symbol('write role');

/** The role that a controller's writes need, where that is not OPERATOR. Reads need only READ. */
export function WritesRequire(role: Role): ClassDecorator {
  return SetMetadata(WRITE_ROLE, role);
}

/** The signed-in user, as the `Caller` that service methods take. */
export const CurrentCaller = createParamDecorator((_data: unknown, context): Caller => {
  const { user, ip, id } = context.switchToHttp().getRequest<AuthenticatedRequest>();
  return { name: user.username, ip, requestId: id };
});
