import { ApiProperty } from '@nestjs/swagger';
import { ACCOUNT_ROLES, type AccountRole } from '../../../domain';
import {
  EXAMPLE,
  PageQuery,
  TextOrNull,
  TimeOrNull,
  ValidateBoolean,
  ValidateEnum,
  ValidateString,
  ValidateUuid,
} from '../../../platform/http';

export const EXTERNAL_REF = {
  required: false,
  example: 'customer-42',
  description: 'Your own id for the customer.',
} as const;

export class CreateAccountDto {
  @ValidateString(EXTERNAL_REF)
  externalRef?: string | null;

  @ValidateEnum(ACCOUNT_ROLES, {
    required: false,
    description: 'By default `CUSTOMER`. Any other needs `admin`.',
  })
  role?: AccountRole | null;

  @ValidateUuid({ required: false, description: 'Gives an account the id that it had, as after a restore.' })
  id?: string | null;
}

export class UpdateAccountDto {
  @ValidateString(EXTERNAL_REF)
  externalRef?: string | null;

  @ValidateEnum(ACCOUNT_ROLES, {
    required: false,
    nullable: false,
    description: 'Changing it needs `admin`.',
  })
  role?: AccountRole;
}

export class AccountsQuery extends PageQuery {
  @ValidateString(EXTERNAL_REF)
  externalRef?: string;

  @ValidateBoolean({ required: false, description: 'Also matches `externalRef` in another letter case.' })
  ignoreCase?: boolean;

  @ValidateEnum(ACCOUNT_ROLES, { required: false })
  role?: AccountRole;
}

export class AccountDto {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @TextOrNull({ example: 'customer-42' })
  externalRef!: string | null;

  @ApiProperty({ enum: ACCOUNT_ROLES, example: 'CUSTOMER' })
  role!: AccountRole;

  @TimeOrNull({ example: null })
  erasedAt!: Date | null;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}
