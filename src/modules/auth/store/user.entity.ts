import { Column, CreateDateColumn, Entity, PrimaryColumn } from 'typeorm';
import type { Role } from '../../../domain';

/** HTTP Basic ends the name at a colon, and the name is a segment of `/users/{username}`. */
export const USERNAME = /^[\p{L}\p{N}][\p{L}\p{N}_.@+-]{0,63}$/u;

@Entity('users')
export class UserEntity {
  @PrimaryColumn('text') username!: string;
  @Column('text') passwordHash!: string;
  @Column('text') role!: Role;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
