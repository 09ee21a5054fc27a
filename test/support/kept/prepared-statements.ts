// The service prepares no statement, because of PgBouncer. On a test's few rows, parsing and planning are then a third of
// the database's work, so a kept database does them once.
import { hash } from 'node:crypto';
import { Client } from 'pg';
import type { DatabaseLocation } from '../../../src/platform/database';

/** A larger batch is planned anew, since a plan for a few rows may take quadratic time on thousands. */
const MAX_VALUE_LENGTH = 1000;

/** By the address of a kept database. All connections to an embedded one share a session, and so its statements. */
const kept = new Map<string, { parsedStatements?: object }>();
const addressOf = ({ host, port, database }: Client) => `${host}:${port}/${database}`;

function isWorthPreparing(text: unknown, values: unknown): text is string {
  if (typeof text !== 'string') return false;
  // A text without values may hold several statements, which cannot be prepared.
  if (!Array.isArray(values) || values.length === 0) return /\*\/ (SELECT|WITH) [^;]*$/.test(text);
  return !values.some((value) => value?.length > MAX_VALUE_LENGTH);
}

const query = Reflect.get(Client.prototype, 'query');
Object.assign(Client.prototype, {
  query(this: Client, text: unknown, values: unknown, ...rest: unknown[]) {
    const session = kept.get(addressOf(this));
    if (!session || !isWorthPreparing(text, values))
      return Reflect.apply(query, this, [text, values, ...rest]);
    Object.assign(this.connection, session);
    return Reflect.apply(query, this, [{ name: hash('sha1', text), text }, values, ...rest]);
  },
});

/** From now on, this worker's connections to this database prepare their statements. */
export function prepareStatementsOn({ connection, embedded }: DatabaseLocation): void {
  kept.set(addressOf(new Client(connection)), embedded ? { parsedStatements: {} } : {});
}
