import { ApiProperty } from '@nestjs/swagger';
import {
  EXAMPLE,
  PageQuery,
  TextOrNull,
  TimeOrNull,
  ValidateBoolean,
  ValidateString,
} from '../../../platform/http';

export const EXTERNAL_REF = {
  required: false,
  example: 'customer-42',
  description: 'Your own id for the customer.',
} as const;

export class CreateAccountDto {
  @ValidateString(EXTERNAL_REF)
  externalRef?: string | null;
}

export class UpdateAccountDto extends CreateAccountDto {}

export class AccountsQuery extends PageQuery {
  @ValidateString(EXTERNAL_REF)
  externalRef?: string;

  @ValidateBoolean({ required: false, description: 'Also matches `externalRef` in another letter case.' })
  ignoreCase?: boolean;
}

export class AccountDto {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @TextOrNull({ example: 'customer-42' })
  externalRef!: string | null;

  @TimeOrNull({ example: null })
  erasedAt!: Date | null;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}
