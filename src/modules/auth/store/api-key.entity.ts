import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Scope } from '../../../domain';

@Entity('api_keys')
export class ApiKeyEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The order of creation, which lists follow. */
  @Column({ type: 'int8', insert: false, update: false }) seq!: number;
  @Column('text') name!: string;
  /** The digest of the key, which itself is not stored. */
  @Column('text') digest!: string;
  @Column('text', { array: true }) scopes!: Scope[];
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz', { nullable: true }) lastUsedAt!: Date | null;
  @Column('text') createdBy!: string;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
