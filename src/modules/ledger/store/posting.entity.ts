import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { PostingKind } from '../../../domain';

/** A fee, a wrap or a protocol change in a confirmed block. A posting is deleted if its block leaves the chain. */
@Entity('postings')
export class PostingEntity {
  @PrimaryColumn('text') txHash!: string;
  @PrimaryColumn('text') address!: string;
  @PrimaryColumn('int4') assetId!: number;
  @PrimaryColumn('text') kind!: PostingKind;
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('uuid') accountId!: string;
  @Column('uuid') addressId!: string;
  /** What the posting adds to the balance, in base units. */
  @Column('numeric') amount!: string;
  @Column('bool') inBalance!: boolean;
  @Column('int8') blockHeight!: number;
  @Column('text', { nullable: true }) blockHash!: string | null;
  @Column('timestamptz') blockTime!: Date;
}
