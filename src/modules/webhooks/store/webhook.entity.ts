import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';
import type { DisabledReason } from '../webhook';

@Entity('webhooks')
export class WebhookEntity extends LeasedEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The order of creation, which lists follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  /** The URL and the secrets are stored through `Cipher`. */
  @Column('text') url!: string;
  /** Null for all. */
  @Column('text', { array: true, nullable: true }) eventTypes!: string[] | null;
  /** Null while the webhook is enabled. */
  @Column('text', { nullable: true }) disabledReason!: DisabledReason | null;
  @Column('text') secret!: string;
  @Column('text', { nullable: true }) previousSecret!: string | null;
  @Column('timestamptz', { nullable: true }) previousSecretUntil!: Date | null;
  /** Events up to this one have their deliveries. */
  @Column('int8') fannedOutSeq!: number;
  /** The events that a replay has yet to queue. */
  @Column('int8range') replaySeqs!: string;
  /** First tries that failed since the last success. */
  @Column('int4') failureStreak!: number;
  @Column('timestamptz') nextProbeAt!: Date;
  @Column('timestamptz') pausedUntil!: Date;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
