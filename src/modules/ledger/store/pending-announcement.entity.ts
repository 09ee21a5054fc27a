import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** The historical transfers of an address, an asset or both, that a lowered `fromBlock` has yet to announce. */
@Entity('pending_announcements')
export class PendingAnnouncementEntity {
  @PrimaryGeneratedColumn('identity', { type: 'int8', generatedIdentity: 'ALWAYS' }) id!: number;
  @Column('text') chainId!: string;
  @Column('uuid', { nullable: true }) addressId!: string | null;
  @Column('int4', { nullable: true }) assetId!: number | null;
  /** With `afterId`, the place where the next batch starts. */
  @Column('int8') fromBlock!: number;
  @Column('uuid') afterId!: string;
  @Column('int8') toBlock!: number;
}
