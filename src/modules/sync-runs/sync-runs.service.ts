import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found } from '../../domain';
import { Database } from '../../platform/database';
import { type Page, SequenceCursors } from '../../platform/http';
import { AuditLog } from '../audit';
import type { RunAddressesQuery, RunsQuery } from './api/sync-runs.dto';
import type { Run, RunAddress } from './run';
import { RunAddressesRepository } from './store/run-addresses.repository';
import { SyncRunsRepository } from './store/sync-runs.repository';
import { RunMetrics } from './sync-runs.metrics';

const runCursors = new SequenceCursors('runs');
const addressCursors = new SequenceCursors('run addresses');

@Injectable()
export class SyncRunsService {
  constructor(
    private readonly db: Database,
    private readonly runs: SyncRunsRepository,
    private readonly rows: RunAddressesRepository,
    private readonly audit: AuditLog,
    private readonly metrics: RunMetrics,
  ) {}

  async get(id: string): Promise<Run> {
    return found(await this.runs.find(this.db, id), 'sync run');
  }

  async list(query: RunsQuery): Promise<Page<Run>> {
    const before = runCursors.decode(query.cursor);
    // A transaction has JIT off. Once some run has very many addresses, compiling would add over 100 ms to every page.
    const runs = await this.db.transaction((tx) => this.runs.list(tx, query, before, query.limit + 1));
    return runCursors.pageOf(runs, query.limit, ({ seq, ...shown }) => shown);
  }

  async addresses(id: string, { status, cursor, limit }: RunAddressesQuery): Promise<Page<RunAddress>> {
    const rows = await this.rows.list(this.db, id, status, addressCursors.decode(cursor) ?? 0, limit + 1);
    if (rows.length === 0) await this.get(id);
    return addressCursors.pageOf(rows, limit, ({ seq, ...shown }) => shown);
  }

  async cancel(caller: Caller, id: string): Promise<Run> {
    const run = await this.db.transactionAt(`run ${id}`, async (tx) => {
      const before = found(await this.runs.find(tx, id), 'sync run');
      const cancelled = await this.runs.finish(tx, id, 'CANCELLED', null);
      if (!cancelled) return found(await this.runs.find(tx, id), 'sync run');
      await this.audit.record(tx, caller, {
        action: 'sync_run.cancel',
        targetId: id,
        before: { status: before.status },
        after: { status: cancelled.status },
      });
      tx.afterCommit(() => this.metrics.finished.inc({ outcome: 'CANCELLED' }));
      return cancelled;
    });
    if (run.status !== 'CANCELLED')
      throw new ConflictError('run_finished', `The run has already ended as ${run.status}.`);
    return run;
  }
}
