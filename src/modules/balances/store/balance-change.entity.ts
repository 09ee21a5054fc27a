import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** What one statement did to one asset's balances. Triggers write it. The lists have an item for each changed row. */
@Entity('balance_changes')
export class BalanceChangeEntity {
  @PrimaryGeneratedColumn('identity', { type: 'int8', generatedIdentity: 'ALWAYS' }) id!: number;
  @Column('int4') assetId!: number;
  @Column('int8') firstHeight!: number;
  @Column('timestamptz') lastTime!: Date;
  /** Any other change in confirmed blocks corrects the adjustment above it, by a trigger. */
  @Column('bool') ofAdjustments!: boolean;
  @Column('text', { array: true }) addresses!: string[];
  @Column('int8', { array: true }) heights!: number[];
  @Column('numeric', { array: true }) amounts!: string[];
  @Column('numeric', { array: true }) pendings!: string[];
}
