import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { LargeAmounts } from '../../../domain';

@Entity('assets')
export class AssetEntity {
  @PrimaryGeneratedColumn('identity', { type: 'int4', generatedIdentity: 'ALWAYS' }) id!: number;
  @Column('text') chainId!: string;
  @Column('text') symbol!: string;
  @Column('text', { nullable: true }) contract!: string | null;
  @Column('bool') native!: boolean;
  @Column('int2') decimals!: number;
  @Column('bool') enabled!: boolean;
  @Column('int8') fromBlock!: number;
  /** What `fromBlock` was set to, if a reorg has lowered it since. */
  @Column('int8', { nullable: true }) fromBlockBeforeReorg!: number | null;
  /** The first block to read when the asset is enabled again. Null while it is enabled. */
  @Column('int8', { nullable: true }) disabledFrom!: number | null;
  @Column('bool') checkDecimals!: boolean;
  /** In the asset's units, like `large.from`. */
  @Column('text', { nullable: true }) minAmount!: string | null;
  @Column('text', { nullable: true }) reviewFrom!: string | null;
  @Column('jsonb', { nullable: true }) large!: LargeAmounts | null;
  @Column('bool') wrapped!: boolean;
  @Column('text', { nullable: true }) fullName!: string | null;
  @Column('bool') predatesUpgrade!: boolean;
}
