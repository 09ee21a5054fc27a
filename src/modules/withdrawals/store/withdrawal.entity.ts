import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ReviewReason, WithdrawalStatus } from '../withdrawal';

@Entity('withdrawals')
export class WithdrawalEntity {
  @PrimaryColumn('uuid') id!: string;
  /** The order of creation, which lists follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  /** Null once it is erased. */
  @Column('text', { nullable: true }) reference!: string | null;
  @Column('text') chainId!: string;
  @Column('text') payee!: string;
  @Column('int4') assetId!: number;
  @Column('text') asset!: string;
  @Column('text') amount!: string;
  @Column('text') rawAmount!: string;
  @Column('text', { nullable: true }) memo!: string | null;
  @Column('text') status!: WithdrawalStatus;
  @Column('text', { nullable: true }) reason!: ReviewReason | null;
  @Column('bool', { nullable: true }) resolvedAsPaid!: boolean | null;
  @Column('int8') sinceHeight!: number;
  @Column('int8', { nullable: true }) offeredHeight!: number | null;
  @Column('int8', { nullable: true }) searchHeight!: number | null;
  @Column('int4') version!: number;
  @Column('timestamptz') createdAt!: Date;
  /** When the status last changed. */
  @Column('timestamptz') updatedAt!: Date;
}
