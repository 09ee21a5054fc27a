import { Column, Entity, PrimaryColumn } from 'typeorm';

/** How much of the coin arrived at an address in a block, by one endpoint's balances. */
@Entity('balance_answers')
export class BalanceAnswerEntity {
  @PrimaryColumn('text') blockHash!: string;
  @PrimaryColumn('text') address!: string;
  @PrimaryColumn('int4') assetId!: number;
  @PrimaryColumn('int4') endpointId!: number;
  @Column('numeric') atLeast!: string;
  @Column('numeric', { nullable: true }) atMost!: string | null;
  @Column('jsonb') direct!: { txHash: string; amount: string }[];
}
