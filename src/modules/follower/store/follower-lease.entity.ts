import { Column, Entity, PrimaryColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';

/**
 * Which replica follows a chain. The lease is not on the chain's own row, which other work may keep locked without a
 * break.
 */
@Entity('follower_leases')
export class FollowerLeaseEntity extends LeasedEntity {
  /** The id of the chain. */
  @PrimaryColumn('text') id!: string;
  @Column('timestamptz') nextPollAt!: Date;
}
