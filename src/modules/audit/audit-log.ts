import { isDeepStrictEqual } from 'node:util';
import { Injectable, Logger } from '@nestjs/common';
import type { Caller } from '../../domain';
import { Database, type MigrationRecord, type Transaction } from '../../platform/database';
import {
  CursorCodec,
  isPairOf,
  isSequenceNumber,
  isTimeMs,
  type Page,
  type PageQuery,
} from '../../platform/http';
import type { Action, AuditEntry, AuditFilter } from './audit-entry';
import { AuditRepository } from './store/audit.repository';

const cursors = new CursorCodec('audit log', isPairOf(isTimeMs, isSequenceNumber));

/** Records who did what. */
@Injectable()
export class AuditLog {
  private readonly logger = new Logger('Action');

  constructor(
    private readonly db: Database,
    private readonly entries: AuditRepository,
  ) {}

  /** Records an action. Call it in the transaction that makes the change, so that neither exists without the other. */
  record(tx: Transaction, caller: Caller, entry: Action): Promise<void> {
    return this.recordAll(tx, [[caller, entry]]);
  }

  /** Records the actions of the requests that share a commit, each under its own caller. */
  async recordAll(tx: Transaction, entries: [Caller, Action][]): Promise<void> {
    if (entries.length === 0) return;
    await this.entries.insert(tx, entries);
    // The log line leaves out `before` and `after`, which an erasure could not take out of a log file.
    for (const [{ name: actor, ip, requestId }, { action, targetId }] of entries)
      tx.afterCommit(() => this.logger.log({ actor, ip, requestId, action, targetId }, 'Action'));
  }

  /** Records, in a transaction of its own, an action that changes nothing else, such as an export. */
  recordAlone(caller: Caller, entry: Action): Promise<void> {
    return this.db.transaction((tx) => this.record(tx, caller, entry));
  }

  async list(filter: AuditFilter, { cursor, limit }: PageQuery): Promise<Page<AuditEntry>> {
    const rows = await this.entries.list(this.db, filter, cursors.decode(cursor), limit + 1);
    return cursors.page(
      rows,
      limit,
      ({ at, seq }) => [at.getTime(), seq],
      ({ seq, ...entry }) => entry,
    );
  }

  /** Removes the texts that may name a customer. Only an erasure ever changes an entry. */
  eraseNames(tx: Transaction, targetIds: string[]): Promise<void> {
    return this.entries.removeFields(tx, targetIds, ['externalRef', 'label']);
  }

  /** Removes a `reference` or a `reason` that is exactly this text, and counts the entries that had it. */
  eraseText(tx: Transaction, text: string): Promise<number> {
    return this.entries.removeText(tx, text);
  }
}

/** The fields that differ, as an action's `before` and `after`. */
export function changedFields<Resource extends object>(
  before: Resource,
  after: Resource,
): { before: Partial<Resource>; after: Partial<Resource> } {
  const names = (Object.keys(after) as (keyof Resource)[]).filter(
    (name) => !isDeepStrictEqual(before[name], after[name]),
  );
  const pick = (resource: Resource): Partial<Resource> =>
    Object.fromEntries(names.map((name) => [name, resource[name]])) as Partial<Resource>;
  return { before: pick(before), after: pick(after) };
}

/** Records migrations for the migrator, which runs before any module does, and on schemas that may have no audit log. */
export function recordMigrations(caller: Caller): MigrationRecord {
  const entries = new AuditRepository();
  return async (sql, direction, names) => {
    if (await entries.tableExists(sql))
      await entries.insert(sql, [
        [caller, { action: `schema.migrate_${direction}`, after: { migrations: names } }],
      ]);
  };
}
