import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One row, which every replica keeps writing. Through it they tell each other of a write that was refused. */
@Entity('write_check')
export class WriteCheckEntity {
  @PrimaryColumn('bool') onlyRow!: boolean;
  @Column('text', { nullable: true }) refusal!: string | null;
  @Column('timestamptz', { nullable: true }) refusedUntil!: Date | null;
}
