import { Column, Entity, PrimaryColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';
import type { Progress, ReconciliationState, ReconciliationStatus, Trigger } from '../reconciliation';

@Entity('reconciliations')
export class ReconciliationEntity extends LeasedEntity implements ReconciliationState {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('text') chainId!: string;
  @Column('text') trigger!: Trigger;
  @Column('text') status!: ReconciliationStatus;
  @Column('jsonb', { nullable: true }) progress!: Progress | null;
  @Column('int8', { nullable: true }) blockHeight!: number | null;
  @Column('timestamptz', { nullable: true }) blockTime!: Date | null;
  @Column('int4') checked!: number;
  @Column('int4') healed!: number;
  @Column('int4') differing!: number;
  @Column('int4') accepted!: number;
  @Column('int4') failures!: number;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
  @Column('timestamptz') nextTryAt!: Date;
}
