import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One row: the newest event that was pruned. The feed starts after it. */
@Entity('feed_horizon')
export class FeedHorizonEntity {
  @PrimaryColumn('bool') singleton!: boolean;
  @Column('int8') seq!: number;
  @Column('timestamptz') createdAt!: Date;
}
