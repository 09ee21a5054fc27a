import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('reconciliation_schedules')
export class ScheduleEntity {
  @PrimaryColumn('text') chainId!: string;
  /** When the schedule began, or last queued a reconciliation. */
  @Column('timestamptz') since!: Date;
  /** The confirmed block when the schedule began. */
  @Column('int8') firstHeight!: number;
}
