import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Item } from '../reconciliation';

@Entity('reconciliation_items')
export class ItemEntity implements Item {
  @PrimaryColumn('uuid') reconciliationId!: string;
  @PrimaryColumn('int8') seq!: number;
  @PrimaryColumn('int4') assetId!: number;
  @Column('uuid') addressId!: string;
  @Column('text') address!: string;
  @Column('int8') blockHeight!: number;
  @Column('timestamptz') blockTime!: Date;
  @Column('int8') fromBlock!: number;
  @Column('numeric', { nullable: true }) onChain!: string | null;
  @Column('numeric', { nullable: true }) expected!: string | null;
  @Column('int8', { nullable: true }) differsSince!: number | null;
  @Column('int8', { nullable: true }) earliest!: number | null;
  @Column('int8', { nullable: true }) rereadFrom!: number | null;
  @Column('bool') isAccepted!: boolean;
}
