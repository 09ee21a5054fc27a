import type { UserDto } from './api/users.dto';
import type { UserEntity } from './store/user.entity';

export function presentUser({ username, role, createdAt }: UserEntity): UserDto {
  return { username, role, createdAt };
}
