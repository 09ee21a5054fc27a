import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Attempt, DeliveryStatus } from '../webhook';

@Entity('deliveries')
export class DeliveryEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') webhookId!: string;
  @Column('int8') eventSeq!: number;
  @Column('uuid', { nullable: true }) transferId!: string | null;
  @Column('int4') tries!: number;
  /** Whether a retry was already brought forward because the endpoint recovered. */
  @Column('bool') hurried!: boolean;
  @Column('timestamptz', { nullable: true }) nextAttemptAt!: Date | null;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
  @Column('text') status!: DeliveryStatus;
  @Column('jsonb') attempts!: Attempt[];
}
