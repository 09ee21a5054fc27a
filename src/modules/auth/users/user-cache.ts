import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { CredentialCache } from '../sign-in/credential-cache';
import type { UserEntity } from '../store/user.entity';
import { UsersRepository } from '../store/users.repository';

/** Caches users by username. */
@Injectable()
export class UserCache extends CredentialCache<UserEntity> {
  constructor(
    private readonly db: Database,
    private readonly repository: UsersRepository,
    config: Config,
  ) {
    super(config);
  }

  protected load(username: string): Promise<UserEntity | null> {
    return this.repository.find(this.db, username);
  }
}
