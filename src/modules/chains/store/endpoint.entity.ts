import { Column, Entity, PrimaryColumn } from 'typeorm';

/** How the last call to an endpoint went, on whichever replica made it. */
@Entity('chain_endpoints')
export class EndpointEntity {
  @PrimaryColumn('text') chainId!: string;
  @PrimaryColumn('int4') endpointId!: number;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('int8', { nullable: true }) headHeight!: number | null;
  @Column('timestamptz') calledAt!: Date;
}
