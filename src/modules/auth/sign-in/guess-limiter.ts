import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Mutex } from 'async-mutex';
import { LRUCache } from 'lru-cache';
import { TooManyRequestsError } from '../../../domain';
import { type Client, nameOf } from './client';

const WINDOW_MS = 60_000;
const MAX_GUESSES_AT_ONE_NAME = 10;
/** Guesses beyond this limit are slowed down and not refused, since many people may share one address. */
const MAX_QUICK_GUESSES_AT_ALL_NAMES = 60;
const SLOW_GUESS_MS = 1000;
const MAX_WAIT_MS = 5000;
/**
 * An untrusted proxy may make up its clients' addresses, so all of them together get the limits of this many clients.
 */
const CLIENTS_OF_A_PROXY = 10;
const MAX_WAITING_HASHES = 32;

interface Counter {
  count: number;
  nextSlowGuessAt: number;
}

/** Bounds password guesses by client, and the processor time that hashing them takes in all. */
@Injectable()
export class GuessLimiter {
  private readonly guesses = new LRUCache<string, Counter>({ max: 50_000, ttl: WINDOW_MS });
  private readonly hashing = new Mutex();
  private waitingHashes = 0;

  /** Counts a guess before it is checked, so that parallel guesses count too. Gives a function that takes it back. */
  async charge(client: Client, username: string): Promise<() => void> {
    const sources = [{ source: nameOf(client), clients: 1 }];
    if (client.forwardsFor !== undefined) sources.push({ source: client.ip, clients: CLIENTS_OF_A_PROXY });
    const counters: Counter[] = [];
    let waitMs = 0;
    for (const { source, clients } of sources) {
      const nameKey = `${source} ${username.slice(0, 128)}`;
      const [atName, atAll] = [this.counterOf(nameKey), this.counterOf(source)];
      if (atName.count >= MAX_GUESSES_AT_ONE_NAME * clients)
        throw tooManyGuesses(this.guesses.getRemainingTTL(nameKey));
      if (atAll.count >= MAX_QUICK_GUESSES_AT_ALL_NAMES * clients)
        waitMs = Math.max(waitMs, bookSlowGuess(atAll, SLOW_GUESS_MS / clients));
      counters.push(atName, atAll);
    }
    for (const counter of counters) counter.count++;
    if (waitMs > 0) await sleep(waitMs);
    return () => {
      for (const counter of counters) counter.count--;
    };
  }

  /** Hashes run one at a time, which leaves the other cores to callers who are verified. */
  async queueHash<T>(hash: () => Promise<T>): Promise<T> {
    if (this.waitingHashes >= MAX_WAITING_HASHES) throw tooManyGuesses(1000);
    this.waitingHashes++;
    return this.hashing.runExclusive(hash).finally(() => this.waitingHashes--);
  }

  /** A counter's window starts with its first wrong guess. */
  private counterOf(key: string): Counter {
    const counter = this.guesses.get(key) ?? { count: 0, nextSlowGuessAt: 0 };
    if (counter.count === 0) this.guesses.set(key, counter);
    return counter;
  }
}

/** Gives how long the guess must wait for its turn. */
function bookSlowGuess(counter: Counter, spacingMs: number): number {
  const now = performance.now();
  const waitMs = Math.max(0, counter.nextSlowGuessAt - now);
  if (waitMs > MAX_WAIT_MS) throw tooManyGuesses(waitMs);
  counter.nextSlowGuessAt = now + waitMs + spacingMs;
  return waitMs;
}

function tooManyGuesses(waitMs: number): TooManyRequestsError {
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  return new TooManyRequestsError('too_many_attempts', 'Too many wrong passwords. Try again later.', seconds);
}
