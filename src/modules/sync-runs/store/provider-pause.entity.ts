import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A provider has throttled a run, so no run calls it until this time. */
@Entity('provider_holds')
export class ProviderPauseEntity {
  @PrimaryColumn('text') chainId!: string;
  @Column('timestamptz') heldUntil!: Date;
}
