import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { PARKED, UNREADABLE, type UnreadReason } from '../unread/unread';

/** Blocks that the follower has passed, and that must still be read for these addresses and assets. */
@Entity('unread_blocks')
export class UnreadBlocksEntity {
  @PrimaryGeneratedColumn('identity', { type: 'int8', generatedIdentity: 'ALWAYS' }) id!: number;
  @Column('text') chainId!: string;
  /** Null for all addresses. */
  @Column('uuid', { nullable: true }) addressId!: string | null;
  /** Null for all assets. */
  @Column('int4', { nullable: true }) assetId!: number | null;
  @Column('text') reason!: UnreadReason | typeof UNREADABLE | typeof PARKED;
  @Column('bool') awaitsRescan!: boolean;
  @Column('int8multirange') blocks!: string;
  @Column('text', { nullable: true }) lastError!: string | null;
  /** The catch-ups that were started since the last progress. */
  @Column('int4') attempts!: number;
  @Column('timestamptz') nextAttemptAt!: Date;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
