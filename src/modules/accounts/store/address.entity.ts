import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { AddressTerms } from '../address';

@Entity('addresses')
export class AddressEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The order of registration, which lists and account runs follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('uuid') accountId!: string;
  @Column('text') chainId!: string;
  @Column('text') address!: string;
  @Column('text') memo!: string;
  @Column('int4', { array: true, nullable: true }) assetIds!: number[] | null;
  @Column('jsonb', { nullable: true }) assetFromBlocks!: AddressTerms['assetFromBlocks'];
  @Column('jsonb', { nullable: true }) formerAssets!: AddressTerms['formerAssets'];
  @Column('jsonb', { nullable: true }) formerAccounts!: AddressTerms['formerAccounts'];
  @Column('text', { nullable: true }) label!: string | null;
  @Column('int8') fromBlock!: number;
  @Column('int8', { nullable: true }) disabledFrom!: number | null;
  @Column('int4', { nullable: true }) disabledRevision!: number | null;
  /** When the address's next automatic sync is due. Null on followed chains. */
  @Column('timestamptz', { nullable: true }) nextSyncAt!: Date | null;
  @Column('bool') predatesUpgrade!: boolean;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
