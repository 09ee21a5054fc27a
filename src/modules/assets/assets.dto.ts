import { Matches } from 'class-validator';
import { ASSET_SYMBOL } from '../../domain';
import { ValidateBoolean, ValidateInt, ValidateString } from '../../platform/http';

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
