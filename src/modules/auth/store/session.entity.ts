import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('sessions')
export class SessionEntity {
  /** Of the cookie's value, which is not stored. */
  @PrimaryColumn('text') digest!: string;
  @Column('text') username!: string;
  @Column('timestamptz') expiresAt!: Date;
}
