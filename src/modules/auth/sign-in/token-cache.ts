import { hash, randomBytes } from 'node:crypto';
import { Semaphore, withTimeout } from 'async-mutex';
import { UnavailableError } from '../../../domain';
import { CredentialCache } from './credential-cache';

/** 256 random bits cannot be guessed, so a quick hash keeps them safe, and wrong ones need no limit. */
export function newToken(prefix: string): string {
  return prefix + randomBytes(32).toString('base64url');
}

/** What is stored in place of a token. */
export function digestOf(token: string): string {
  return hash('sha256', token, 'hex');
}

/** Credentials by the digest of their token. */
export abstract class TokenCache<Credential> extends CredentialCache<Credential> {
  /** Anyone can send tokens that we do not know, and must not fill the pool with them. */
  private readonly lookUps = withTimeout(
    new Semaphore(2),
    5000,
    new UnavailableError('busy', 'Too many credentials are waiting to be checked.', 1),
  );

  find(token: string): Promise<Credential | null> {
    const digest = digestOf(token);
    return this.withinGrace(digest) ? this.get(digest) : this.lookUps.runExclusive(() => this.get(digest));
  }
}

export function hasExpired({ expiresAt }: { expiresAt: Date | null }): boolean {
  return expiresAt !== null && expiresAt.getTime() <= Date.now();
}
