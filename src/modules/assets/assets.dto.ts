import { ApiProperty } from '@nestjs/swagger';
import { IsObject, IsOptional, Matches } from 'class-validator';
import { ASSET_SYMBOL, MAX_AMOUNT_LENGTH } from '../../domain';
import { ValidateBoolean, ValidateInt, ValidateString } from '../../platform/http';
import { LargeAmountsDto } from '../chains';

const OPTIONAL = { required: false, nullable: false } as const;

export class UpdateAssetDto {
  @ValidateBoolean({ ...OPTIONAL, description: 'Enabling it again catches up.' })
  enabled?: boolean;

  @ValidateInt({
    ...OPTIONAL,
    description: 'Earlier transfers are historical. Lowering it catches up, and announces them.',
  })
  fromBlock?: number;

  @ValidateBoolean({ ...OPTIONAL, description: 'False takes your word for `decimals`.' })
  checkDecimals?: boolean;

  @ValidateString({
    required: false,
    maxLength: MAX_AMOUNT_LENGTH,
    example: '1',
    description: 'A smaller incoming transfer is not announced. Null for none.',
  })
  minAmount?: string | null;

  @ValidateString({
    required: false,
    maxLength: MAX_AMOUNT_LENGTH,
    example: '10000',
    description: 'A deposit of this much or more waits for a review. `0` for all, and null for none.',
  })
  reviewFrom?: string | null;

  @IsObject({ message: 'must have from and confirmations' })
  @IsOptional()
  @ApiProperty({ type: LargeAmountsDto, required: false, nullable: true, description: 'Null for none.' })
  large?: LargeAmountsDto | null;

  @ValidateBoolean({
    ...OPTIONAL,
    description: "Its `Deposit` and `Withdrawal` logs change the holder's balance, as with WETH.",
  })
  wrapped?: boolean;
}

/** The keys of an asset in the chains file. Which of them a chain takes depends on its family. */
export class AddAssetDto extends UpdateAssetDto {
  @Matches(ASSET_SYMBOL.pattern, { message: ASSET_SYMBOL.rule })
  @ValidateString({ example: 'DAI' })
  symbol!: string;

  @ValidateString({ ...OPTIONAL, example: '0x6b175474e89094c44da98b954eedeac495271d0f' })
  contract?: string;

  @ValidateBoolean(OPTIONAL)
  native?: boolean;

  @ValidateString(OPTIONAL)
  code?: string;

  @ValidateString(OPTIONAL)
  issuer?: string;

  @ValidateInt({ ...OPTIONAL, description: 'Read from the chain where it can be.' })
  decimals?: number;
}
