import { ApiProperty } from '@nestjs/swagger';
import { IsObject, isObject, IsOptional, isString, ValidateBy } from 'class-validator';
import {
  EXAMPLE,
  IntOrNull,
  PageQuery,
  TextOrNull,
  ValidateBoolean,
  ValidateEnum,
  ValidateInt,
  ValidateString,
  ValidateStringArray,
} from '../../../platform/http';
import { DEADLINES } from '../../../providers';
import type { Watch } from '../watch';
import { WATCH_STATUSES, type WatchStatus } from '../watch-state';
import { ExpectationDto, ExpectDto, FeeDto, PaymentDto } from './payments.dto';

/** More inputs than fit in a transaction that nodes relay. */
const MAX_INPUTS = 2500;

/** Declares the field in which each family takes its deadline. They are listed after the decorated field. */
function FollowedByDeadlines(): PropertyDecorator {
  return (prototype) => {
    for (const { field, docs } of DEADLINES)
      ValidateInt({ required: false, maximum: Number.MAX_SAFE_INTEGER, ...docs })(prototype, field);
  };
}

export class WatchRequestDto {
  @ValidateString({ example: 'eth-mainnet' })
  chainId!: string;

  @ValidateString({ required: false, example: EXAMPLE.hash, description: 'Needed without `rawTransaction`.' })
  txHash?: string | null;

  @ValidateBy({
    name: 'isSignedTransaction',
    validator: {
      validate: (value) => isObject(value) || (isString(value) && value.trim() !== ''),
      defaultMessage: () => 'must be the signed transaction, as it is given to a node',
    },
  })
  @IsOptional()
  @ApiProperty({
    oneOf: [{ type: 'string' }, { type: 'object', additionalProperties: true }],
    required: false,
    description:
      'The signed transaction, as it is given to a node. It is never stored, logged or sent anywhere.',
  })
  rawTransaction?: string | object | null;

  @ValidateBoolean({
    required: false,
    description: 'This contract call carries no other signed order, and queues no later payment.',
  })
  selfContained?: boolean | null;

  @ValidateString({ required: false, example: 'withdrawal-1042', description: 'Your own text.' })
  reference?: string | null;

  @ValidateString({
    required: false,
    example: EXAMPLE.otherAddress,
    description: 'With `nonce`, it finds a replacement although no node had the original.',
  })
  from?: string | null;

  @ValidateInt({ required: false, maximum: Number.MAX_SAFE_INTEGER, example: 7 })
  nonce?: number | null;

  @FollowedByDeadlines()
  @ValidateStringArray(MAX_INPUTS, {
    required: false,
    example: [`${EXAMPLE.hash.slice(2)}:0`],
    description: 'In place of those two, where a transaction spends earlier outputs.',
  })
  inputs?: string[] | null;

  @IsObject({ message: 'must have to, asset and amount' })
  @IsOptional()
  @ApiProperty({ type: ExpectDto, required: false, description: 'The payment that `paid` is about.' })
  expect?: object | null;
}

export class WatchesQuery extends PageQuery {
  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateString({ required: false })
  txHash?: string;

  @ValidateEnum(WATCH_STATUSES, { required: false })
  status?: WatchStatus;

  @ValidateString({ required: false })
  reference?: string;

  @ValidateString({ required: false, description: 'The hash of the transaction that replaced it.' })
  replacedBy?: string;

  @ValidateBoolean({ required: false })
  disputed?: boolean;
}

export class WatchDto implements Watch {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.hash })
  txHash!: string;

  @TextOrNull({ example: 'withdrawal-1042' })
  reference!: string | null;

  @ApiProperty({ type: ExpectationDto, nullable: true })
  expect!: ExpectationDto | null;

  @ApiProperty({ enum: WATCH_STATUSES, example: 'PENDING' })
  status!: WatchStatus;

  @IntOrNull({ example: 21_000_000 })
  blockHeight!: number | null;

  @ApiProperty({ type: 'integer', example: 0 })
  confirmations!: number;

  @TextOrNull({ example: EXAMPLE.otherAddress })
  from!: string | null;

  @IntOrNull({ example: 7 })
  nonce!: number | null;

  @TextOrNull({ example: EXAMPLE.hash, description: 'It may be a fee bump that paid the same.' })
  replacedBy!: string | null;

  @TextOrNull({ example: 'The transaction reverted.' })
  error!: string | null;

  @ApiProperty({
    type: [PaymentDto],
    description:
      'What it, or its replacement, moved of listed assets. At most 100, and empty until it is final.',
  })
  payments!: PaymentDto[];

  @ApiProperty({ example: false, description: 'It made more payments than `payments` lists.' })
  paymentsTruncated!: boolean;

  @ApiProperty({
    type: Boolean,
    nullable: true,
    example: true,
    description:
      'Whether the expected payment moved. Null until it is final, and where that cannot be known.',
  })
  paid!: boolean | null;

  @ApiProperty({ type: FeeDto, nullable: true })
  fee!: FeeDto | null;

  @ApiProperty({ example: false, description: 'Endpoints disagree about it, so it cannot end.' })
  disputed!: boolean;

  @ApiProperty({ example: EXAMPLE.time })
  expiresAt!: Date;

  @ApiProperty({
    type: 'integer',
    example: 1,
    description: 'Rises with each change. Apply an event only if its version is higher.',
  })
  version!: number;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;

  @ApiProperty({ example: EXAMPLE.time })
  updatedAt!: Date;
}

export class WatchCapacityDto {
  @ApiProperty({ type: 'integer', example: 120 })
  unfinished!: number;

  @ApiProperty({ type: 'integer', example: 10_000 })
  maxSize!: number;
}
