import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { UnavailableError } from '../../../domain';
import { Config } from '../../../platform/config';

/** Neither a URL nor a secret starts like this. */
const PREFIX = 'encrypted:';
const ALGORITHM = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

interface Key {
  /** The prefix of the values that this key has encrypted. */
  label: string;
  bytes: Buffer;
}

export class MissingKeyError extends UnavailableError {
  constructor(reason: string) {
    super('encryption_key_missing', `A webhook cannot be decrypted: ${reason}.`, 30);
  }
}

function deriveKey(text: string): Key {
  const derive = (purpose: string, length: number): Buffer =>
    Buffer.from(hkdfSync('sha256', text, '', `asset-sync ${purpose}`, length));
  return { label: `${PREFIX}${derive('key id', 6).toString('hex')}:`, bytes: derive('webhooks', 32) };
}

/** Turns a webhook's URL or secret into what is stored, and back. A value is bound to its webhook, and fails in another's row. */
@Injectable()
export class Cipher {
  private readonly keys: Key[];
  /** The key that encrypts, or undefined where values are stored as plain text. */
  private readonly newest: Key | undefined;

  constructor({ encryptionKeys }: Config) {
    this.keys = encryptionKeys.filter((key) => key !== null).map(deriveKey);
    this.newest = encryptionKeys[0] ? this.keys[0] : undefined;
  }

  encrypt(webhookId: string, text: string): string {
    if (!this.newest) return text;
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(ALGORITHM, this.newest.bytes, nonce).setAAD(Buffer.from(webhookId));
    const parts = [nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()];
    return this.newest.label + Buffer.concat(parts).toString('base64');
  }

  decrypt(webhookId: string, stored: string): string {
    if (!stored.startsWith(PREFIX)) return stored;
    const key = this.keys.find(({ label }) => stored.startsWith(label));
    if (!key) {
      throw new MissingKeyError(
        this.keys.length === 0
          ? 'it is encrypted, and ASSET_SYNC_ENCRYPTION_KEYS has no key'
          : 'its key is not in ASSET_SYNC_ENCRYPTION_KEYS',
      );
    }
    const bytes = Buffer.from(stored.slice(key.label.length), 'base64');
    try {
      const decipher = createDecipheriv(ALGORITHM, key.bytes, bytes.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      })
        .setAAD(Buffer.from(webhookId))
        .setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([
        decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)),
        decipher.final(),
      ]).toString();
    } catch {
      throw new MissingKeyError(`the row of ${webhookId} has been altered`);
    }
  }

  /** Whether a value is stored as `encrypt` would store it now. */
  isCurrent(stored: string): boolean {
    return this.newest ? stored.startsWith(this.newest.label) : !stored.startsWith(PREFIX);
  }
}
