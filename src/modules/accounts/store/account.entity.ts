import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('accounts')
export class AccountEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The order of creation, which lists follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('text', { nullable: true }) externalRef!: string | null;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
