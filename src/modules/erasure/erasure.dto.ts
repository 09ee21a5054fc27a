import { ApiProperty } from '@nestjs/swagger';
import { ValidateString } from '../../platform/http';

export class EraseTextDto {
  @ValidateString({
    example: 'Withdrawal 1042 for Ana Smith',
    description: 'The whole `reference` of a watch or a withdrawal, or a whole `reason`.',
  })
  text!: string;
}

/** How many of each had the text. */
export class ErasedTextDto {
  @ApiProperty({ type: 'integer', example: 1 })
  watches!: number;

  @ApiProperty({ type: 'integer', example: 0 })
  withdrawals!: number;

  @ApiProperty({ type: 'integer', example: 0 })
  adjustments!: number;

  @ApiProperty({ type: 'integer', example: 1 })
  auditEntries!: number;
}
