import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { type Sql, takeAdvisoryLock, type Transaction } from '../../../platform/database';
import { UserEntity, USERNAME } from './user.entity';

@Injectable()
export class UsersRepository {
  /** Serializes writes, so that two admins cannot each remove the other. */
  async lock(tx: Transaction): Promise<void> {
    await takeAdvisoryLock(tx, 'users');
  }

  async find(sql: Sql, username: string): Promise<UserEntity | null> {
    return USERNAME.test(username) ? sql.orm((orm) => orm.findOneBy(UserEntity, { username })) : null;
  }

  list(sql: Sql, after: string, take: number): Promise<UserEntity[]> {
    return sql.orm((orm) =>
      orm.find(UserEntity, { where: { username: MoreThan(after) }, order: { username: 'ASC' }, take }),
    );
  }

  count(sql: Sql, where: Partial<Pick<UserEntity, 'role'>>): Promise<number> {
    return sql.orm((orm) => orm.countBy(UserEntity, where));
  }

  save(tx: Transaction, user: Omit<UserEntity, 'createdAt'>): Promise<UserEntity> {
    return tx.orm((orm) => orm.save(orm.create(UserEntity, user), { transaction: false }));
  }

  async remove(tx: Transaction, username: string): Promise<void> {
    await tx.orm((orm) => orm.delete(UserEntity, { username }));
  }
}
