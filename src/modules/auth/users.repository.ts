import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { advisoryLockSql, type Sql, type Transaction } from '../../platform/database';
import { User, USERNAME } from './user.entity';

@Injectable()
export class UsersRepository {
  /** Serializes writes, so that two admins cannot each remove the other. */
  async lock(tx: Transaction): Promise<void> {
    await tx.query(advisoryLockSql('users'));
  }

  async find(sql: Sql, username: string): Promise<User | null> {
    return USERNAME.test(username) ? sql.orm((orm) => orm.findOneBy(User, { username })) : null;
  }

  list(sql: Sql, after: string, take: number): Promise<User[]> {
    return sql.orm((orm) =>
      orm.find(User, { where: { username: MoreThan(after) }, order: { username: 'ASC' }, take }),
    );
  }

  count(sql: Sql, where: Partial<Pick<User, 'role'>>): Promise<number> {
    return sql.orm((orm) => orm.countBy(User, where));
  }

  save(tx: Transaction, user: Omit<User, 'createdAt'>): Promise<User> {
    return tx.orm((orm) => orm.save(orm.create(User, user), { transaction: false }));
  }

  async remove(tx: Transaction, username: string): Promise<void> {
    await tx.orm((orm) => orm.delete(User, { username }));
  }
}
