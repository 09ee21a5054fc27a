import { ApiProperty } from '@nestjs/swagger';
import { ArrayMaxSize, ArrayNotEmpty, IsOptional } from 'class-validator';
import { ValidateBoolean, ValidateString } from '../../../platform/http';
import { ExpectDto, WatchRequestDto } from '../../watched-transactions';

const MAX_WITHDRAWALS = 5000;
const message = `must list from 1 to ${MAX_WITHDRAWALS} withdrawals`;

export class OwedDto extends ExpectDto {
  @ValidateString({ example: 'withdrawal-1042', description: 'Your own name for the payment that you owe.' })
  reference!: string;
}

export class CreateWatchDto extends WatchRequestDto {
  @ArrayMaxSize(MAX_WITHDRAWALS, { message })
  @ArrayNotEmpty({ message })
  @IsOptional()
  @ApiProperty({
    type: [OwedDto],
    maxItems: MAX_WITHDRAWALS,
    required: false,
    description: 'What the transaction is to pay. Send it only after this request has answered 2xx.',
  })
  withdrawals?: unknown[] | null;

  @ValidateBoolean({ required: false, description: 'Records the attempt although it could pay twice.' })
  alreadySent?: boolean | null;
}
