import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { EventType } from '../event';

@Entity('events')
export class EventEntity {
  /** The event's place in the feed, which is the order of commits. */
  @PrimaryGeneratedColumn('identity', { type: 'int8', generatedIdentity: 'ALWAYS' }) seq!: number;
  @Column('uuid') id!: string;
  @Column('timestamptz') createdAt!: Date;
  @Column('uuid', { nullable: true }) transferId!: string | null;
  @Column('int8', { nullable: true }) confirmations!: number | null;
  @Column('text') type!: EventType;
  @Column('json', { nullable: true }) data!: object | null;
}
