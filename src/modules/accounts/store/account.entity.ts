import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { AccountRole } from '../../../domain';

@Entity('accounts')
export class AccountEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The order of creation, which lists follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('text', { nullable: true }) externalRef!: string | null;
  @Column('text', { default: 'CUSTOMER' }) role!: AccountRole;
  @Column('timestamptz', { nullable: true }) erasedAt!: Date | null;
  /** Set while the account is being erased: its addresses up to this one are done. */
  @Column('int8', { nullable: true }) erasingAfterSeq!: number | null;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
