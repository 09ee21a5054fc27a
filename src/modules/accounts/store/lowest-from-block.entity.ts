import { Column, Entity, PrimaryColumn } from 'typeorm';

/** No address of the chain starts below this block. An index on `addresses` could tell too, and would slow imports. */
@Entity('lowest_from_blocks')
export class LowestFromBlockEntity {
  @PrimaryColumn('text') chainId!: string;
  @Column('int8') fromBlock!: number;
}
