import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A balance without the changes that are still in `balance_changes`. All amounts are in base units. */
@Entity('balances')
export class BalanceEntity {
  @PrimaryColumn('int4') assetId!: number;
  @PrimaryColumn('text') address!: string;
  @Column('numeric') amount!: string;
  @Column('numeric') pending!: string;
  /** No row of the balance lies above this height, or after this time. */
  @Column('int8') lastHeight!: number;
  @Column('timestamptz') lastTime!: Date;
  @Column('int8', { nullable: true }) openingHeight!: number | null;
  @Column('timestamptz', { nullable: true }) openingTime!: Date | null;
  @Column('numeric', { nullable: true }) openingAmount!: string | null;
  /** The opening amount, less the rows at or below its block. At zero, those rows are the whole history. */
  @Column('numeric') unexplained!: string;
}
