import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { TooManyRequestsError } from '../../../domain';

const WINDOW_MS = 60_000;
const GUESSES_AT_ONE_NAME = 10;
const GUESSES_AT_ALL_NAMES = 60;
const MAX_WAITING_HASHES = 32;

/** Bounds password guesses by client, and the processor time that hashing them takes in all. */
@Injectable()
export class GuessLimiter {
  private readonly guesses = new LRUCache<string, { count: number }>({ max: 50_000, ttl: WINDOW_MS });
  private lastHash: Promise<unknown> = Promise.resolve();
  private waitingHashes = 0;

  /** Counts a guess before it is checked, so that parallel guesses count too. Gives a function that takes it back. */
  charge(client: string, username: string): () => void {
    const limits = [
      { key: `${client} ${username.slice(0, 128)}`, max: GUESSES_AT_ONE_NAME },
      { key: client, max: GUESSES_AT_ALL_NAMES },
    ];
    const counters = limits.map(({ key, max }) => {
      const counter = this.guesses.get(key) ?? { count: 0 };
      if (counter.count >= max) throw tooManyGuesses(this.guesses.getRemainingTTL(key));
      if (counter.count === 0) this.guesses.set(key, counter);
      return counter;
    });
    for (const counter of counters) counter.count++;
    return () => {
      for (const counter of counters) counter.count--;
    };
  }

  /** Hashes run one at a time, which leaves the other cores to callers who are verified. */
  async inTurn<T>(hash: () => Promise<T>): Promise<T> {
    if (this.waitingHashes >= MAX_WAITING_HASHES) throw tooManyGuesses(1000);
    this.waitingHashes++;
    const result = this.lastHash.then(hash).finally(() => this.waitingHashes--);
    this.lastHash = result.catch(() => undefined);
    return result;
  }
}

function tooManyGuesses(waitMs: number): TooManyRequestsError {
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  return new TooManyRequestsError('too_many_attempts', 'Too many wrong passwords. Try again later.', seconds);
}
