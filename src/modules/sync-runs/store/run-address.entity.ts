import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RunAddressStatus } from '../run';

@Entity('sync_run_addresses')
export class RunAddressEntity {
  @PrimaryColumn('uuid') runId!: string;
  /** The address's own `seq`: its place in the order of registration. */
  @PrimaryColumn('int8') seq!: number;
  @Column('uuid') addressId!: string;
  @Column('text') chainId!: string;
  @Column('text') status!: RunAddressStatus;
  @Column('int4') attempts!: number;
  @Column('timestamptz', { nullable: true }) nextAttemptAt!: Date | null;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('bool') failedBefore!: boolean;
  /** Whether a page was committed since the address last failed. */
  @Column('bool') progressed!: boolean;

  /** On followed chains: the blocks that are left to read. */
  @Column('int8', { nullable: true }) nextBlock!: number | null;
  @Column('int8', { nullable: true }) toBlock!: number | null;
  /** The first block that a request named, if one did. */
  @Column('int8', { nullable: true }) owedFrom!: number | null;
  /** Why some of the blocks could not be read. */
  @Column('text', { nullable: true }) lostBecause!: string | null;

  /** Where reports are fetched: the assets whose last page has been stored. */
  @Column('int4', { array: true }) syncedAssets!: number[];
}
