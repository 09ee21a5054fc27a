import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Link, Result } from '../withdrawal';

@Entity('withdrawal_transactions')
export class LinkEntity implements Link {
  @PrimaryColumn('uuid') withdrawalId!: string;
  @PrimaryColumn('text') txHash!: string;
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('text') chainId!: string;
  @Column('bool') isAttempt!: boolean;
  @Column('text') result!: Result;
  @Column('int8', { nullable: true }) height!: number | null;
  @Column('bool') isResolved!: boolean;
}
