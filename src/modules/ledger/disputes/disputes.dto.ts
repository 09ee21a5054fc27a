import { ApiProperty } from '@nestjs/swagger';
import {
  EXAMPLE,
  IdOrNull,
  PageQuery,
  TextOrNull,
  ValidateEnum,
  ValidateString,
} from '../../../platform/http';
import { ANSWERS, EVIDENCE, type Evidence } from '../../chains';

export class DisputesQuery extends PageQuery {
  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;
}

export class EndpointAnswerDto {
  @ApiProperty({ type: 'integer', example: 2, description: "The endpoint's position in `rpc`, from 1." })
  number!: number;

  @ApiProperty({ enum: ANSWERS, example: 'CONTRADICTS' })
  answer!: (typeof ANSWERS)[number];

  @TextOrNull({
    example: '0',
    description:
      'What the endpoint shows that the address got or paid: in the transaction, or by its balance in the whole block.',
  })
  rawAmount!: string | null;
}

export class DisputeDto {
  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.hash })
  txHash!: string;

  @IdOrNull({ description: 'Null if the dispute is about a watch.' })
  transferId!: string | null;

  @IdOrNull()
  watchId!: string | null;

  @ApiProperty({
    enum: EVIDENCE,
    example: 'TRANSACTION',
    description: "Whether endpoints differ on the transaction, or the address's balance denies the payment.",
  })
  evidence!: Evidence;

  @ApiProperty({ type: [EndpointAnswerDto] })
  endpoints!: EndpointAnswerDto[];
}

const SETTLED_STATUSES = ['CONFIRMED', 'REVERTED'] as const;

export class SettleDto {
  @ValidateEnum(SETTLED_STATUSES, { description: 'Whether the payment happened.' })
  status!: (typeof SETTLED_STATUSES)[number];

  @ValidateString({ example: 'The explorer shows that the call was undone' })
  reason!: string;
}
