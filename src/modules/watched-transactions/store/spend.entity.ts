import { Entity, PrimaryColumn } from 'typeorm';

/** A nonce or an input that a watched transaction is proved to use. */
@Entity('watch_spends')
export class SpendEntity {
  @PrimaryColumn('uuid') watchId!: string;
  @PrimaryColumn('text') name!: string;
}
