import { Injectable } from '@nestjs/common';
import { Client } from 'pg';
import { NoAnswerError } from '../database-error';
import { DatabaseLocation } from '../database-location';

const SUSPECT_AFTER_MS = 1000;
const PING_TIMEOUT_MS = 2500;
/** The limit for a connection that hangs while new ones work, as after a failover that sent no reset. */
const GIVE_UP_AFTER_MS = 120_000;

type PingResult = 'answered' | 'pooler full' | 'silent';

/**
 * Tells a frozen database from a slow statement. A plain timeout cannot: one short enough for a prompt 503
 * would also cut off a large batch. So a call that takes long is failed only if a fresh connection hangs too.
 */
@Injectable()
export class Watchdog {
  private ping: Promise<PingResult> | undefined;

  constructor(private readonly location: DatabaseLocation) {}

  guard<T>(call: Promise<T>): Promise<T> {
    if (this.location.embedded) return call;
    return new Promise<T>((resolve, reject) => {
      const deadline = Date.now() + GIVE_UP_AFTER_MS;
      let settled = false;
      const check = async (): Promise<void> => {
        const result = Date.now() < deadline ? await this.sharedPing() : 'silent';
        if (result !== 'answered') reject(new NoAnswerError(result === 'pooler full'));
        else if (!settled) timer.refresh();
      };
      const timer = setTimeout(() => void check(), SUSPECT_AFTER_MS);
      void call.then(resolve, reject).finally(() => {
        settled = true;
        clearTimeout(timer);
      });
    });
  }

  private sharedPing(): Promise<PingResult> {
    this.ping ??= this.sendPing().finally(() => (this.ping = undefined));
    return this.ping;
  }

  private async sendPing(): Promise<PingResult> {
    const client = new Client(this.location.connection);
    // A connection's error also rejects the calls below, so this listener can ignore it.
    client.on('error', () => undefined);
    const timer = setTimeout(() => client.connection.stream.destroy(), PING_TIMEOUT_MS);
    let failure: PingResult = 'silent';
    try {
      await client.connect();
      // PostgreSQL answers as readily as it connects. Only a pooler lets a client in, and then makes it wait.
      failure = 'pooler full';
      await client.query('SELECT 1');
      await client.end();
      return 'answered';
    } catch (error) {
      client.connection.stream.destroy();
      // A server that refuses one more connection is busy, not gone.
      return (error as { code?: string }).code === '53300' ? 'answered' : failure;
    } finally {
      clearTimeout(timer);
    }
  }
}
