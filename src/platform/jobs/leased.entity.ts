import { Column } from 'typeorm';

/** The columns of a table whose rows are shared out through `Leases`. */
export abstract class LeasedEntity {
  /** New with each lease, so that a replica whose lease has ended can tell. */
  @Column('int8', { nullable: true }) leaseEpoch!: number | null;
  @Column('timestamptz', { nullable: true }) leaseUntil!: Date | null;
}
