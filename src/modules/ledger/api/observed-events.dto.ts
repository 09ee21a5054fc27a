import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { isObject, IsString, Matches, MaxLength } from 'class-validator';
import {
  type Direction,
  DIRECTIONS,
  MAX_AMOUNT_LENGTH,
  type Report,
  TRANSFER_STATUSES,
  type TransferStatus,
} from '../../../domain';
import {
  EXAMPLE,
  type StringOptions,
  ValidateDate,
  ValidateEnum,
  ValidateInt,
  ValidateString,
} from '../../../platform/http';
import { amountAsText, normalizeReport, parseExactJson, type WrittenReport } from '../../../providers';
import type { Outcome } from '../ingestion/transfer-plan';

/** Text as the bridge protocol has it, which is checked as it was sent and trimmed afterwards. */
function ValidateReportedString(options: StringOptions): PropertyDecorator {
  return applyDecorators(
    ValidateString({ ...options, trim: false, countCodePoints: true }),
    Matches(/\S/, { message: 'must not be empty' }),
  );
}

const PARTY = { required: false, minLength: 0, trim: false, countCodePoints: true } as const;

/** An event of the bridge protocol, with the chain that it is on. */
export class ObservedEventDto implements WrittenReport {
  @ValidateReportedString({ example: 'partner' })
  chainId!: string;

  @ValidateReportedString({ example: 'tx-1001' })
  txHash!: string;

  @ValidateInt({ strict: true, example: 0 })
  eventIndex!: number;

  @ValidateReportedString({ example: 'wallet-42' })
  address!: string;

  @ValidateReportedString({ example: 'USDC' })
  asset!: string;

  @ApiProperty({ oneOf: [{ type: 'string' }, { type: 'number' }], example: '12.5' })
  @MaxLength(MAX_AMOUNT_LENGTH, { message: 'is too long' })
  @IsString({ message: 'must be a decimal string or a number' })
  amount!: string;

  @ValidateInt({ strict: true, example: 1200 })
  blockHeight!: number;

  @ValidateReportedString({ required: false, example: 'block-1200' })
  blockHash?: string | null;

  @ValidateInt({ strict: true, example: 1 })
  confirmations!: number;

  @ValidateEnum(DIRECTIONS, { example: 'INBOUND' })
  direction!: Direction;

  @ValidateEnum(TRANSFER_STATUSES, { example: 'SEEN' })
  status!: TransferStatus;

  @ValidateInt({
    strict: true,
    required: false,
    example: 1,
    description: 'Rises with each change of this transfer. With it, reports apply in any order.',
  })
  sequence?: number | null;

  @ValidateString({ ...PARTY, example: 'wallet-7', description: 'The address on the other side.' })
  counterparty?: string | null;

  @ValidateString({ ...PARTY, example: 'wallet-7', description: 'The address that sent the transaction.' })
  initiator?: string | null;

  @ValidateDate({ required: false, example: EXAMPLE.time })
  blockTime?: Date | null;
}

/** Parses a body without rounding its amount, which becomes text even if it was sent as a number. */
export function parseObservedEvent(text: string): unknown {
  const body = parseExactJson(text);
  if (isObject<{ amount: unknown }>(body) && Object.hasOwn(body, 'amount'))
    body.amount = amountAsText(body.amount);
  return body;
}

export function toReport({ chainId, ...event }: ObservedEventDto): Report & { chainId: string } {
  return { chainId: chainId.trim(), ...normalizeReport(event) };
}

export class ObservedEventResultDto implements Outcome {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  transferId!: string;

  @ApiProperty({ enum: ['CREATED', 'UPDATED', 'NO_CHANGE'], example: 'CREATED' })
  result!: Outcome['result'];

  @ApiProperty({ enum: TRANSFER_STATUSES, example: 'SEEN' })
  status!: TransferStatus;
}
