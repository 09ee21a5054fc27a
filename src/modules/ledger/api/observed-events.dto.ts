import { ApiProperty } from '@nestjs/swagger';
import { type Direction, DIRECTIONS, TRANSFER_STATUSES, type TransferStatus } from '../../../domain';
import { Shown, ShownEnum, ShownId } from '../../../platform/http';

/** For OpenAPI only: the body is checked by the bridge protocol's own schema. */
export class ObservedEventDto {
  @Shown('partner') chainId!: string;
  @Shown('tx-1001') txHash!: string;
  @Shown(0) eventIndex!: number;
  @Shown('wallet-42') address!: string;
  @Shown('USDC') asset!: string;
  @ApiProperty({ oneOf: [{ type: 'string' }, { type: 'number' }], example: '12.5' }) amount!: string;
  @Shown(1200) blockHeight!: number;
  @Shown('block-1200', { required: false }) blockHash?: string;
  @Shown(1) confirmations!: number;
  @ShownEnum(DIRECTIONS) direction!: Direction;
  @ShownEnum(TRANSFER_STATUSES) status!: TransferStatus;
}

export class ObservedEventResultDto {
  @ShownId() transferId!: string;
  @ShownEnum(['CREATED', 'UPDATED', 'NO_CHANGE']) result!: string;
  @ShownEnum(TRANSFER_STATUSES) status!: TransferStatus;
}
