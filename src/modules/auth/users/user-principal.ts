import { type Principal, SCOPES_OF_ROLE } from '../../../domain';
import type { UserDto } from '../api/users.dto';

export interface UserPrincipal extends Principal {
  user: UserDto;
}

export function principalOf(user: UserDto): UserPrincipal {
  return { name: user.username, scopes: SCOPES_OF_ROLE[user.role], user };
}

export function isUser(principal: Principal): principal is UserPrincipal {
  return 'user' in principal;
}
