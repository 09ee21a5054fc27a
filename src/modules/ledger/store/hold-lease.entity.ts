import { Entity, PrimaryColumn } from 'typeorm';
import { LeasedEntity } from '../../../platform/jobs';

/** Which replica looks at a chain's held transfers. */
@Entity('hold_leases')
export class HoldLeaseEntity extends LeasedEntity {
  /** The chain's id. */
  @PrimaryColumn('text') id!: string;
}
