import { ApiProperty } from '@nestjs/swagger';
import { type Role, ROLES } from '../../../domain';
import { EXAMPLE, ValidateEnum, ValidateString } from '../../../platform/http';

export const MIN_PASSWORD_LENGTH = 12;
const PASSWORD = {
  minLength: MIN_PASSWORD_LENGTH,
  maxLength: 1024,
  trim: false,
  example: 'a long passphrase',
} as const;

export class CreateUserDto {
  @ValidateString({ maxLength: 64, example: 'payments' })
  username!: string;

  @ValidateString(PASSWORD)
  password!: string;

  @ValidateEnum(ROLES)
  role!: Role;
}

export class UpdateUserDto {
  @ValidateString({ ...PASSWORD, required: false, nullable: false })
  password?: string;

  @ValidateEnum(ROLES, { required: false, nullable: false })
  role?: Role;
}

export class SignInDto {
  @ValidateString({ example: 'admin' })
  username!: string;

  @ValidateString({ ...PASSWORD, minLength: 1 })
  password!: string;
}

export class UserDto {
  @ApiProperty({ example: 'payments' })
  username!: string;

  @ApiProperty({ enum: ROLES, example: 'READ' })
  role!: Role;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}
