import { Column } from 'typeorm';

/** The columns of a table whose rows are shared out through `Leases`. */
export abstract class LeasedEntity {
  /** A number that is new with each lease, by which a replica can tell that its lease has ended. */
  @Column('int8', { nullable: true }) leaseEpoch!: number | null;
  @Column('timestamptz', { nullable: true }) leaseUntil!: Date | null;
}
