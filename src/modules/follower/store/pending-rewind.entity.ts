import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** Confirmed blocks that were replaced, while some addresses and opening amounts still go by the old ones. */
@Entity('pending_rewinds')
export class PendingRewindEntity {
  @PrimaryGeneratedColumn('identity', { type: 'int8', generatedIdentity: 'ALWAYS' }) id!: number;
  @Column('text') chainId!: string;
  @Column('int8') fromBlock!: number;
  @Column('int8') toBlock!: number;
  /** An operator's resume. Nothing counts as replaced until the chain has been asked. */
  @Column('bool') awaitsChain!: boolean;
  /** The addresses that are left, by their order of registration. */
  @Column('int8') afterSeq!: number;
  @Column('int8') throughSeq!: number;
}
