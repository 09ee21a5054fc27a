import { createHmac, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';

/** Passwords are normalized, because keyboards and terminals compose accents differently. */
@Injectable()
export class PasswordHasher {
  private readonly digestKey = randomBytes(32);
  private readonly decoyHash = hash(randomBytes(32));

  /** Hashes with argon2id and the library's defaults, which are OWASP's. */
  hash(password: string): Promise<string> {
    return hash(password.normalize());
  }

  /** With no hash, verifying does the same work and refuses, so that timing tells nobody which names exist. */
  async verify(passwordHash: string | undefined, password: string): Promise<boolean> {
    return verify(passwordHash ?? (await this.decoyHash), password.normalize());
  }

  /** What is kept in memory in place of a password. It is quick to compute, and useless without this process's key. */
  digest(username: string, password: string): string {
    return createHmac('sha256', this.digestKey)
      .update(`${username}:${password.normalize()}`)
      .digest('base64');
  }
}
