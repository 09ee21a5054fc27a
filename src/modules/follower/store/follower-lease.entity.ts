import { Column, Entity, PrimaryColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';

/** Which replica follows a chain. It is not the chain's own row, which other work may keep locked without a break. */
@Entity('follower_leases')
export class FollowerLeaseEntity extends LeasedEntity {
  /** The chain's id. */
  @PrimaryColumn('text') id!: string;
  @Column('timestamptz') nextPollAt!: Date;
}
