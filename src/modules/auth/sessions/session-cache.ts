import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { TokenCache } from '../sign-in/token-cache';
import { type Session, SessionsRepository } from '../store/sessions.repository';

@Injectable()
export class SessionCache extends TokenCache<Session> {
  constructor(
    private readonly db: Database,
    private readonly repository: SessionsRepository,
    config: Config,
  ) {
    super(config);
  }

  protected load(digest: string): Promise<Session | null> {
    return this.repository.find(this.db, digest);
  }
}
