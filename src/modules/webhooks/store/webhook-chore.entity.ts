import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** What a change of a webhook has left to do for a stretch of the feed, because it was too much for one transaction. */
@Entity('webhook_chores')
export class WebhookChoreEntity {
  @PrimaryGeneratedColumn('identity', { type: 'int8', generatedIdentity: 'ALWAYS' }) id!: number;
  @Column('uuid') webhookId!: string;
  /** `QUEUE` makes the deliveries of events from before the change. `DELETE` deletes those of a removed webhook. */
  @Column('text') task!: 'QUEUE' | 'DELETE';
  @Column('int8') afterSeq!: number;
  /** Null for `DELETE`. */
  @Column('int8', { nullable: true }) throughSeq!: number | null;
  /** The event types that the webhook wanted before the change. Null for all. */
  @Column('text', { array: true, nullable: true }) eventTypes!: string[] | null;
}
