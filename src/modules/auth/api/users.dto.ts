import { type Role, ROLES } from '../../../domain';
import { EnumField, Shown, ShownEnum, ShownTime, TextField } from '../../../platform/http';

export const MIN_PASSWORD_LENGTH = 12;
const PASSWORD = {
  min: MIN_PASSWORD_LENGTH,
  max: 1024,
  verbatim: true,
  example: 'a long passphrase',
} as const;

export class CreateUserDto {
  @TextField({ max: 64, example: 'payments' }) username!: string;
  @TextField(PASSWORD) password!: string;
  @EnumField(ROLES) role!: Role;
}

export class UpdateUserDto {
  @TextField({ ...PASSWORD, optional: 'not-null' }) password?: string;
  @EnumField(ROLES, { optional: 'not-null' }) role?: Role;
}

export class UserDto {
  @Shown('payments') username!: string;
  @ShownEnum(ROLES) role!: Role;
  @ShownTime() createdAt!: Date;
}
