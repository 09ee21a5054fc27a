import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';
import type { Fee } from '../../../providers';
import type { StoredAnswers } from '../../chains';
import type {
  DisputeState,
  Expectation,
  FurtherReplacements,
  StoredExecution,
  WatchState,
  WatchStatus,
} from '../watch-state';

@Entity('watched_transactions')
export class WatchEntity extends LeasedEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The order of creation, which lists follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('text') chainId!: string;
  @Column('text') txHash!: string;
  @Column('text') status!: WatchStatus;
  /** Rises with each change that is announced. */
  @Column('int4') version!: number;
  @Column('int8', { nullable: true }) blockHeight!: number | null;
  @Column('text', { nullable: true }) blockHash!: string | null;
  @Column('text', { nullable: true }) reference!: string | null;
  @Column('jsonb', { nullable: true }) expect!: Expectation | null;
  /** The caller's sender and nonce count only until a node has given `sender` and `nonce`. */
  @Column('text', { nullable: true }) givenFrom!: string | null;
  @Column('int8', { nullable: true }) givenNonce!: number | null;
  @Column('jsonb', { nullable: true }) givenInputs!: string[] | null;
  @Column('int8', { nullable: true }) givenDeadline!: number | null;
  @Column('bool') selfContained!: boolean;
  @Column('bool') isSigned!: boolean;
  @Column('int4') carries!: number;
  /** The withdrawals that it carries have yet to be judged by its latest state. */
  @Column('bool') isUnjudged!: boolean;
  /** The chain's revision under which that state was looked up. */
  @Column('int8', { nullable: true }) unjudgedRevision!: number | null;
  /** The chain's head when the watch's time to live began, or the block of the stored transfer. */
  @Column('int8', { nullable: true }) startHeight!: number | null;
  /** Where the search goes on. It begins at `startHeight`. */
  @Column('int8', { nullable: true }) sinceHeight!: number | null;
  @Column('text', { nullable: true }) sender!: string | null;
  @Column('int8', { nullable: true }) nonce!: number | null;
  @Column('text', { nullable: true }) replacedBy!: string | null;
  @Column('text', { nullable: true }) rivalHash!: string | null;
  @Column('jsonb', { nullable: true }) further!: FurtherReplacements | null;
  @Column('int8', { nullable: true }) endedHeight!: number | null;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('jsonb', { nullable: true }) request!: WatchState['request'];
  /** What the transaction or its replacement did. Kept so that a later `expect` can be answered. */
  @Column('jsonb', { nullable: true }) execution!: StoredExecution | null;
  @Column('bool', { nullable: true }) paid!: boolean | null;
  @Column('jsonb', { nullable: true }) fee!: Fee | null;
  @Column('text', { nullable: true }) dispute!: DisputeState | null;
  /** What each endpoint said in the last dispute. */
  @Column('jsonb', { nullable: true }) disputeAnswers!: StoredAnswers | null;
  /** Until when a watch is still looked up although it has ended. For an attempt that may be mined, that is for ever. */
  @Column('timestamptz', { nullable: true }) lookUntil!: Date | null;
  @Column('timestamptz') expiresAt!: Date;
  @Column('timestamptz') nextCheckAt!: Date;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
  @Column('timestamptz') updatedAt!: Date;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
}
