import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The hash of a recent block, kept to find where a reorg began. */
@Entity('chain_blocks')
export class ChainBlockEntity {
  @PrimaryColumn('text') chainId!: string;
  @PrimaryColumn('int8') height!: number;
  /** Null if the chain had no block at this height. */
  @Column('text', { nullable: true }) hash!: string | null;
  /** On the last block of a page that was read at the head: the `endpointId` of the endpoint that gave it. */
  @Column('int4', { nullable: true }) readBy!: number | null;
}
