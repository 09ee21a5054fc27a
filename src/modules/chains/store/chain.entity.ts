import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ChainStatus } from '../../../domain';

@Entity('chains')
export class ChainEntity {
  @PrimaryColumn('text') id!: string;
  /** The `storedAs` of the chain's family. */
  @Column('text') family!: string;
  @Column('text', { nullable: true }) network!: string | null;
  @Column('bool') enabled!: boolean;
  @Column('text') status!: ChainStatus;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('int8', { nullable: true }) headHeight!: number | null;
  @Column('timestamptz') headMovedAt!: Date;
  @Column('int8', { nullable: true }) scannedHeight!: number | null;
  @Column('text', { nullable: true }) scannedHash!: string | null;
  /** When the scanned cursor last moved. */
  @Column('timestamptz') scannedAt!: Date;
  @Column('int8', { nullable: true }) confirmedHeight!: number | null;
  @Column('text', { nullable: true }) confirmedHash!: string | null;
  /** When the confirmed cursor last rose. */
  @Column('timestamptz') confirmedAt!: Date;
  @Column('int8', { nullable: true }) upgradeHeight!: number | null;
  @Column('int8', { nullable: true }) dialectsHeight!: number | null;
  @Column('int4') revision!: number;
}
