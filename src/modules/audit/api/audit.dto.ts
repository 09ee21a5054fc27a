import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import {
  type CsvColumns,
  EXAMPLE,
  PageQuery,
  TextOrNull,
  ValidateDate,
  ValidateString,
} from '../../../platform/http';
import type { AuditEntry, AuditFilter } from '../audit-entry';

export class AuditFilterQuery implements AuditFilter {
  @ValidateString({ required: false, example: 'admin' })
  actor?: string;

  @ValidateString({ required: false, example: 'chain.disable' })
  action?: string;

  @ValidateString({ required: false, example: 'eth-mainnet' })
  targetId?: string;

  @ValidateDate({ required: false })
  from?: Date;

  @ValidateDate({ required: false, description: 'Excluded.' })
  to?: Date;
}

export class AuditQuery extends IntersectionType(AuditFilterQuery, PageQuery) {}

export class AuditEntryDto implements AuditEntry {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ example: EXAMPLE.time })
  at!: Date;

  @ApiProperty({ example: 'admin', description: "A username, an API key's `actor`, or `command line`." })
  actor!: string;

  @TextOrNull({ example: '203.0.113.7' })
  ip!: string | null;

  @ApiProperty({ example: 'chain.disable' })
  action!: string;

  @ApiProperty({ example: 'chain' })
  targetType!: string;

  @TextOrNull({ example: 'eth-mainnet' })
  targetId!: string | null;

  @ApiProperty({ type: 'object', additionalProperties: true, nullable: true, example: { enabled: true } })
  before!: object | null;

  @ApiProperty({ type: 'object', additionalProperties: true, nullable: true, example: { enabled: false } })
  after!: object | null;

  @TextOrNull({ example: EXAMPLE.id })
  requestId!: string | null;
}

export const AUDIT_COLUMNS: CsvColumns<AuditEntry> = {
  id: 'value',
  at: 'value',
  actor: 'value',
  ip: 'value',
  action: 'value',
  targetType: 'value',
  targetId: 'value',
  before: 'value',
  after: 'value',
  requestId: 'value',
};
