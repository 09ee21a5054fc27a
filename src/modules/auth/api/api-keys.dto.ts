import { ApiProperty } from '@nestjs/swagger';
import { type Scope, SCOPES } from '../../../domain';
import { EXAMPLE, TimeOrNull, ValidateDate, ValidateEnumArray, ValidateString } from '../../../platform/http';

export class CreateApiKeyDto {
  @ValidateString({ maxLength: 64, example: 'prometheus' })
  name!: string;

  @ValidateEnumArray(SCOPES, { example: ['metrics'] })
  scopes!: Scope[];

  @ValidateDate({ required: false, example: '2028-01-31T12:00:00Z', description: 'By default, never.' })
  expiresAt?: Date | null;
}

export class ApiKeyDto {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ example: 'prometheus' })
  name!: string;

  @ApiProperty({
    example: 'key:prometheus:6f1c2a9e',
    description: 'Its name in the audit log and in request logs.',
  })
  actor!: string;

  @ApiProperty({ enum: SCOPES, isArray: true, example: ['metrics'] })
  scopes!: Scope[];

  @TimeOrNull()
  expiresAt!: Date | null;

  @TimeOrNull({ description: 'To about a minute.' })
  lastUsedAt!: Date | null;

  @ApiProperty({ example: 'admin' })
  createdBy!: string;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}

export class NewApiKeyDto extends ApiKeyDto {
  @ApiProperty({ example: 'ask_…', description: 'Shown only here. Send it as `Authorization: Bearer`.' })
  key!: string;
}
