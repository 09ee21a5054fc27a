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
  /** Empty for the bare address: the one without a memo. */
  @Column('text') memo!: string;
  /** Null for all of the chain's assets. */
  @Column('int4', { array: true, nullable: true }) assetIds!: number[] | null;
  @Column('jsonb', { nullable: true }) assetFromBlocks!: AddressTerms['assetFromBlocks'];
  @Column('jsonb', { nullable: true }) formerAssets!: AddressTerms['formerAssets'];
  @Column('jsonb', { nullable: true }) formerAccounts!: AddressTerms['formerAccounts'];
  @Column('text', { nullable: true }) label!: string | null;
  @Column('int8') fromBlock!: number;
  /** Null while it is active. Else the first block that has to be read when it is enabled again. */
  @Column('int8', { nullable: true }) disabledFrom!: number | null;
  /** Its chain's revision when it was disabled. */
  @Column('int4', { nullable: true }) disabledRevision!: number | null;
  /** When its next automatic sync is due. Null on followed chains. */
  @Column('timestamptz', { nullable: true }) nextSyncAt!: Date | null;
  @Column('bool') predatesUpgrade!: boolean;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
