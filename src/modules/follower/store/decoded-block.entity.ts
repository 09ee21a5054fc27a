import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What moved in a block that is not confirmed yet, for all parties. */
@Entity('decoded_blocks')
export class DecodedBlockEntity {
  @PrimaryColumn('text') chainId!: string;
  /** The assets that were decoded: their ids in order, with commas between. */
  @PrimaryColumn('text') assetIds!: string;
  @PrimaryColumn('int8') height!: number;
  @PrimaryColumn('text') hash!: string;
  @Column('text', { nullable: true }) parentHash!: string | null;
  @Column('int8', { nullable: true }) timeMs!: number | null;
  /** JSON that no query looks into. */
  @Column('text') entries!: string;
  /** Only the chain's family reads these notes. */
  @Column('text', { nullable: true }) notes!: string | null;
  /** The `endpointId` of the endpoint that gave it. */
  @Column('int4') readBy!: number;
}
