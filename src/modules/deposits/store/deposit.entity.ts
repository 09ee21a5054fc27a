import { Column, Entity, PrimaryColumn } from 'typeorm';
import { DEPOSIT_STATUSES, type DepositStatus, type ReviewReason, type Ruling } from '../deposit';

/** What a deposit adds to its transfer, and copies of what its lists are sorted by. */
@Entity('deposits')
export class DepositEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') transferId!: string;
  @Column('uuid', { nullable: true }) accountId!: string | null;
  @Column('timestamptz') blockTime!: Date;
  @Column('int4') assetId!: number;
  @Column('enum', { enum: DEPOSIT_STATUSES, enumName: 'deposit_status' }) status!: DepositStatus;
  @Column('int4') version!: number;
  @Column('int4') credits!: number;
  @Column('bool') recovered!: boolean;
  /** In base units. */
  @Column('numeric') amount!: string;
  @Column('text', { nullable: true }) sender!: string | null;
  @Column('jsonb', { nullable: true }) otherSenders!: string[] | null;
  @Column('text', { nullable: true }) reason!: ReviewReason | null;
  @Column('jsonb', { nullable: true }) ruling!: Ruling | null;
}
