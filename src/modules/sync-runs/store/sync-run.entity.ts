import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';
import type { PassMemory } from '../account-pass/account-pass';
import type { RequeueReason, RunProgress, RunPurpose, RunStatus, TargetType } from '../run';
import type { Backoffs } from '../worker/after-turn';

@Entity('sync_runs')
export class SyncRunEntity extends LeasedEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The order of creation, which lists follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('text') targetType!: TargetType;
  @Column('text') targetId!: string;
  @Column('text') purpose!: RunPurpose;
  @Column('text') requestKey!: string;
  @Column('bool') automatic!: boolean;
  @Column('int8', { nullable: true }) fromBlock!: number | null;
  @Column('int8', { nullable: true }) toBlock!: number | null;
  @Column('text') status!: RunStatus;
  @Column('int4') failureAttempts!: number;
  /** Whether a page was committed since the last turn that failed. */
  @Column('bool') progressed!: boolean;
  @Column('text', { nullable: true }) lastRequeueReason!: RequeueReason | null;
  @Column('timestamptz', { nullable: true }) nextAttemptAt!: Date | null;
  @Column('jsonb') backoffs!: Backoffs;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('int8') eventsSeen!: number;
  @Column('int8') eventsChanged!: number;

  /** Runs of an address or an account: a request that the run has not started on yet. */
  @Column('int8', { nullable: true }) requestedFrom!: number | null;
  @Column('bool') requestedOwn!: boolean;
  /** How many requests have been added to the run. */
  @Column('int4') requests!: number;
  @Column('jsonb', { nullable: true }) passMemory!: PassMemory | null;

  /** Runs of a whole chain. */
  @Column('int8multirange') blocksLeft!: string;
  @Column('int8') blocksDone!: number;
  @Column('int8') blocksSkipped!: number;
  @Column('int8') blocksLost!: number;
  @Column('text', { nullable: true }) lostBecause!: string | null;

  @Column('json', { nullable: true }) finalProgress!: RunProgress | null;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
  @Column('timestamptz', { nullable: true }) startedAt!: Date | null;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
}
