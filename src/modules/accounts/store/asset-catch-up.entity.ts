import { Entity, PrimaryColumn } from 'typeorm';

/** An asset's past was read, which left out the addresses that were disabled at that revision of the chain. */
@Entity('asset_catch_ups')
export class AssetCatchUpEntity {
  @PrimaryColumn('text') chainId!: string;
  @PrimaryColumn('int4') revision!: number;
  @PrimaryColumn('int8') fromBlock!: number;
}
