import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The transfer by which a withdrawal reached one of our own customers. It counts until that transfer is reverted. */
@Entity('credited_withdrawals')
export class CreditedWithdrawalEntity {
  @PrimaryColumn('uuid') withdrawalId!: string;
  @Column('uuid') transferId!: string;
}
