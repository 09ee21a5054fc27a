import { Injectable } from '@nestjs/common';
import { type Caller, found, InvalidInputError, NotFoundError } from '../../../domain';
import { Database } from '../../../platform/database';
import { type Page, type PageQuery, SequenceCursors } from '../../../platform/http';
import { AuditLog } from '../../audit';
import type { ApiKeyDto, CreateApiKeyDto, NewApiKeyDto } from '../api/api-keys.dto';
import { digestOf, hasExpired, newToken } from '../sign-in/token-cache';
import { ApiKeysRepository } from '../store/api-keys.repository';
import { ApiKeyCache } from './api-key-cache';
import { KEY_PREFIX, presentKey } from './api-key';

const cursors = new SequenceCursors('api keys');

@Injectable()
export class ApiKeysService {
  constructor(
    private readonly db: Database,
    private readonly keys: ApiKeysRepository,
    private readonly cache: ApiKeyCache,
    private readonly audit: AuditLog,
  ) {}

  async create(caller: Caller, { name, scopes, expiresAt = null }: CreateApiKeyDto): Promise<NewApiKeyDto> {
    if (hasExpired({ expiresAt })) throw InvalidInputError.at('expiresAt', 'must be in the future');
    const key = newToken(KEY_PREFIX);
    const fields = {
      name,
      scopes: [...new Set(scopes)],
      expiresAt,
      lastUsedAt: null,
      createdBy: caller.name,
    };
    return this.db.transaction(async (tx) => {
      const after = presentKey(await this.keys.create(tx, { ...fields, digest: digestOf(key) }));
      await this.audit.record(tx, caller, { action: 'api_key.create', targetId: after.id, after });
      return Object.assign(after, { key });
    });
  }

  async get(id: string): Promise<ApiKeyDto> {
    return presentKey(found(await this.keys.find(this.db, { id }), 'api key'));
  }

  async list({ cursor, limit }: PageQuery): Promise<Page<ApiKeyDto>> {
    const keys = await this.keys.list(this.db, cursors.decode(cursor) ?? 0, limit + 1);
    return cursors.pageOf(keys, limit, presentKey);
  }

  async remove(caller: Caller, id: string): Promise<void> {
    const before = await this.get(id);
    const removal = this.db.transaction(async (tx) => {
      if (!(await this.keys.remove(tx, id))) throw NotFoundError.of('api key');
      await this.audit.record(tx, caller, { action: 'api_key.remove', targetId: id, before });
    });
    await this.cache.afterWrite(removal, (key) => key.id === id);
  }
}
