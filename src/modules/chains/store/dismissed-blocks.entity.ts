import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The unread blocks that admins have given up. Their deposits may have been settled by hand. */
@Entity('dismissed_blocks')
export class DismissedBlocksEntity {
  @PrimaryColumn('text') chainId!: string;
  @Column('int8multirange') blocks!: string;
}
