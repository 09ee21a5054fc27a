import {
  EnumField,
  NULLABLE,
  PageQuery,
  Shown,
  ShownEnum,
  ShownId,
  ShownTime,
  TextField,
} from '../../../platform/http';
import { WATCH_STATUSES, type WatchStatus } from '../watch-state';

const HASH = '0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060';

export class CreateWatchDto {
  @TextField({ example: 'eth-mainnet' }) chainId!: string;
  @TextField({ example: HASH }) txHash!: string;
}

export class WatchesQuery extends PageQuery {
  @TextField({ optional: true, example: 'eth-mainnet' }) chainId?: string;
  @TextField({ optional: true }) txHash?: string;
  @EnumField(WATCH_STATUSES, { optional: true }) status?: WatchStatus;
}

export class WatchDto {
  @ShownId() id!: string;
  @Shown('eth-mainnet') chainId!: string;
  @Shown(HASH) txHash!: string;
  @ShownEnum(WATCH_STATUSES) status!: WatchStatus;
  @Shown(21_000_000, NULLABLE) blockHeight!: number | null;
  @Shown(0) confirmations!: number;
  @Shown('0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc', NULLABLE) from!: string | null;
  @Shown(7, NULLABLE) nonce!: number | null;
  @Shown(HASH, { ...NULLABLE, description: 'It may be a fee bump that paid the same.' }) replacedBy!:
    string | null;
  @Shown('The transaction reverted.', NULLABLE) error!: string | null;
  @ShownTime() expiresAt!: Date;
  @Shown(1, { description: 'Rises with each change. Apply an event only if its version is higher.' })
  version!: number;
  @ShownTime() createdAt!: Date;
  @ShownTime() updatedAt!: Date;
}

export class WatchCapacityDto {
  @Shown(120) unfinished!: number;
  @Shown(10_000) maxSize!: number;
}
