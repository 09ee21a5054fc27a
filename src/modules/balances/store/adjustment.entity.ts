import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('adjustments')
export class AdjustmentEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('uuid') reconciliationId!: string;
  @Column('uuid') addressId!: string;
  @Column('text') address!: string;
  @Column('int4') assetId!: number;
  /** In base units. */
  @Column('numeric') amount!: string;
  /** The block at which the difference was found. */
  @Column('int8') blockHeight!: number;
  @Column('timestamptz') blockTime!: Date;
  @Column('text') reason!: string;
  @Column('text') createdBy!: string;
  @Column('timestamptz') createdAt!: Date;
}
