import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Which run is reading an address. The row counts only while that run's lease does. */
@Entity('address_readers')
export class AddressReaderEntity {
  @PrimaryColumn('uuid') addressId!: string;
  @Column('uuid') runId!: string;
  @Column('int8') leaseEpoch!: number;
}
