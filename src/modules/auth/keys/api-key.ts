import type { ApiKeyDto } from '../api/api-keys.dto';
import type { ApiKeyEntity } from '../store/api-key.entity';

/** The prefix lets a scanner for leaked secrets recognize our keys. */
export const KEY_PREFIX = 'ask_';

/** A key's name in logs. No username has a colon, and the id tells a key from the one that it replaces. */
export function actorOf({ id, name }: ApiKeyEntity): string {
  return `key:${name}:${id.slice(0, 8)}`;
}

export function presentKey(key: ApiKeyEntity): ApiKeyDto {
  const { id, name, scopes, expiresAt, lastUsedAt, createdBy, createdAt } = key;
  return { id, name, actor: actorOf(key), scopes, expiresAt, lastUsedAt, createdBy, createdAt };
}
