import type { UserDto } from '../api/users.dto';

/** Leaves out the password's hash. */
export function presentUser({ username, role, createdAt }: UserDto): UserDto {
  return { username, role, createdAt };
}
