import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Refusal } from '../reports/reported-transfer';
import type { Statement } from '../reports/statement';

/** What a bridge or a pushing system has said of a transfer. One row stands behind all transfers with its key. */
@Entity('reported_transfers')
export class ReportedTransferEntity {
  @PrimaryColumn('text') txHash!: string;
  @PrimaryColumn('text') address!: string;
  @PrimaryColumn('int4') assetId!: number;
  @PrimaryColumn('int8') eventIndex!: number;
  @Column('jsonb', { nullable: true }) statements!: Statement[] | null;
  @Column('jsonb', { nullable: true }) refusal!: Refusal | null;
}
