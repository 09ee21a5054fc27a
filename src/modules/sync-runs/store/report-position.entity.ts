import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Where the next fetch of an address's reports of an asset goes on from. A position outlives the run that stored it. */
@Entity('bridge_positions')
export class ReportPositionEntity {
  @PrimaryColumn('uuid') addressId!: string;
  @PrimaryColumn('int4') assetId!: number;
  @Column('text', { nullable: true }) cursor!: string | null;
  @Column('int8', { nullable: true }) blockHeight!: number | null;
  @Column('int8', { nullable: true }) eventIndex!: number | null;
}
