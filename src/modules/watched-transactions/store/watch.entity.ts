import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';
import type { WatchStatus } from '../watch-state';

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
  @Column('text', { nullable: true }) sender!: string | null;
  @Column('int8', { nullable: true }) nonce!: number | null;
  @Column('text', { nullable: true }) replacedBy!: string | null;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('timestamptz') expiresAt!: Date;
  @Column('timestamptz') nextCheckAt!: Date;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
  @Column('timestamptz') updatedAt!: Date;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
}
