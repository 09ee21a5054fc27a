import { ApiProperty } from '@nestjs/swagger';
import { MAX_AMOUNT_LENGTH } from '../../../domain';
import { EXAMPLE, TextOrNull, ValidateString } from '../../../platform/http';
import type { Fee, PaymentMade } from '../../../providers';

export class ExpectDto {
  @ValidateString({ example: EXAMPLE.address })
  to!: string;

  @ValidateString({ example: 'USDC' })
  asset!: string;

  @ValidateString({ maxLength: MAX_AMOUNT_LENGTH, example: '12.5' })
  amount!: string;

  @ValidateString({
    required: false,
    trim: false,
    description: 'Without it, a payment with any memo will do.',
  })
  memo?: string | null;
}

class AmountDto {
  @ApiProperty({ example: 'USDC' })
  asset!: string;

  @ApiProperty({ example: '12.5' })
  amount!: string;

  @ApiProperty({ example: '12500000' })
  rawAmount!: string;

  @TextOrNull({ example: null })
  memo!: string | null;
}

export class ExpectationDto extends AmountDto {
  @ApiProperty({ example: EXAMPLE.address })
  to!: string;
}

export class PaymentDto extends AmountDto implements PaymentMade {
  @TextOrNull({ example: EXAMPLE.otherAddress })
  from!: string | null;

  @TextOrNull({ example: EXAMPLE.address })
  to!: string | null;
}

export class FeeDto implements Fee {
  @TextOrNull({ example: 'ETH', description: "Null if the chain's coin is not listed." })
  asset!: string | null;

  @ApiProperty({ example: '0.000042' })
  amount!: string;
}
