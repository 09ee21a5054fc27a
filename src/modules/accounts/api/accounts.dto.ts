import { NULLABLE, PageQuery, Shown, ShownId, ShownTime, TextField } from '../../../platform/http';

export const EXTERNAL_REF = {
  optional: true,
  example: 'customer-42',
  description: 'Your own id for the customer.',
} as const;

export class CreateAccountDto {
  @TextField(EXTERNAL_REF) externalRef?: string | null;
}

export class AccountsQuery extends PageQuery {
  @TextField(EXTERNAL_REF) externalRef?: string;
}

export class AccountDto {
  @ShownId() id!: string;
  @Shown('customer-42', NULLABLE) externalRef!: string | null;
  @ShownTime() createdAt!: Date;
}
