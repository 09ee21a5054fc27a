import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One row: whether confirmed transfers make deposits yet. */
@Entity('deposit_start')
export class DepositStartEntity {
  @PrimaryColumn('bool') singleton!: boolean;
  @Column('bool') isStarted!: boolean;
}
