import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('sessions')
export class SessionEntity {
  /** The digest of the cookie's value, which itself is not stored. */
  @PrimaryColumn('text') digest!: string;
  @Column('text') username!: string;
  @Column('timestamptz') expiresAt!: Date;
}
