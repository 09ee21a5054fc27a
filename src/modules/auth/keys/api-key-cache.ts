import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { hasExpired, TokenCache } from '../sign-in/token-cache';
import type { ApiKeyEntity } from '../store/api-key.entity';
import { ApiKeysRepository } from '../store/api-keys.repository';

@Injectable()
export class ApiKeyCache extends TokenCache<ApiKeyEntity> {
  constructor(
    private readonly db: Database,
    private readonly repository: ApiKeysRepository,
    config: Config,
  ) {
    super(config);
  }

  /** A key's use is noted only here, so that requests write nothing. */
  protected async load(digest: string): Promise<ApiKeyEntity | null> {
    const key = await this.repository.find(this.db, { digest });
    // Scrapes must go on while the database takes no writes.
    if (key && !hasExpired(key)) await this.repository.markUsed(this.db, key.id).catch(() => undefined);
    return key;
  }
}
