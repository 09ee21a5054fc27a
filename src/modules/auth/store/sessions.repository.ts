import { Injectable } from '@nestjs/common';
import { msFromNow, type Sql, type Transaction } from '../../../platform/database';
import { SessionEntity } from './session.entity';
import type { UserEntity } from './user.entity';

export type Session = SessionEntity & Pick<UserEntity, 'role' | 'createdAt'>;

@Injectable()
export class SessionsRepository {
  async create(tx: Transaction, digest: string, username: string, lifetimeMs: number): Promise<void> {
    await tx.query(
      `INSERT INTO sessions (digest, username, expires_at) VALUES ($1, $2, ${msFromNow('$3')})`,
      [digest, username, lifetimeMs],
    );
  }

  async find(sql: Sql, digest: string): Promise<Session | null> {
    const [session] = await sql.query<Session>(
      `SELECT digest, username, expires_at AS "expiresAt", role, created_at AS "createdAt"
       FROM sessions JOIN users USING (username) WHERE digest = $1`,
      [digest],
    );
    return session ?? null;
  }

  async remove(tx: Transaction, where: { digest: string } | { username: string }): Promise<void> {
    await tx.orm((orm) => orm.delete(SessionEntity, where));
  }

  async keepNewest(tx: Transaction, username: string, count: number): Promise<void> {
    await tx.query(
      `DELETE FROM sessions WHERE digest IN (SELECT digest FROM sessions WHERE username = $1 ORDER BY expires_at DESC OFFSET $2)`,
      [username, count],
    );
  }
}
