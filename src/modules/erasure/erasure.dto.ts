import { ApiProperty } from '@nestjs/swagger';
import { ValidateString } from '../../platform/http';

export class EraseTextDto {
  @ValidateString({
    example: 'Withdrawal 1042 for Ana Smith',
    description: "A watch's whole `reference`, or the whole `reason` of an adjustment or a dismissal.",
  })
  text!: string;
}

/** How many of each had the text. */
export class ErasedTextDto {
  @ApiProperty({ type: 'integer', example: 1 })
  watches!: number;

  @ApiProperty({ type: 'integer', example: 0 })
  adjustments!: number;

  @ApiProperty({ type: 'integer', example: 1 })
  auditEntries!: number;
}
