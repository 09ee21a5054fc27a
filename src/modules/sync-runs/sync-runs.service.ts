import { Injectable } from '@nestjs/common';
import { ChainsService, requireConfirmedHeight, requireEnabled } from '../chains';
import { isFollowed } from '../../platform/config';
import { Database } from '../../platform/database';
import { CursorCodec, found, type Page, pageBySequence, Problem } from '../../platform/http';
import { Metrics } from '../../platform/metrics';
import { RunAddressesRepository } from './pass/run-addresses.repository';
import { RunQueue } from './run-queue';
import type { RescanRequestDto, RunAddressDto, RunAddressesQuery, RunDto, RunsQuery } from './sync-runs.dto';
import { SyncRunsRepository } from './sync-runs.repository';

const runCursors = CursorCodec.bySequence('runs');
const addressCursors = CursorCodec.bySequence('run addresses');

@Injectable()
export class SyncRunsService {
  constructor(
    private readonly db: Database,
    private readonly runs: SyncRunsRepository,
    private readonly rows: RunAddressesRepository,
    private readonly queue: RunQueue,
    private readonly chains: ChainsService,
    private readonly metrics: Metrics,
  ) {}

  rescan(chainId: string, { fromBlock, toBlock }: RescanRequestDto): Promise<RunDto> {
    if ((toBlock ?? fromBlock) < fromBlock)
      throw Problem.invalidField('toBlock', 'must not be below fromBlock');
    return this.db.transaction(async (tx) => {
      const chain = requireEnabled(await this.chains.lock(tx, chainId), chainId);
      if (!isFollowed(chain.config)) {
        throw new Problem(
          409,
          'chain_not_followed',
          `${chainId} has no blocks to read again. Sync its addresses instead.`,
        );
      }
      // The follower has yet to read all above its confirmed cursor a last time.
      const blocks = { fromBlock, toBlock: Math.min(toBlock ?? Infinity, requireConfirmedHeight(chain)) };
      return this.queue.offer(tx, { targetType: 'CHAIN', targetId: chainId, blocks });
    });
  }

  async get(id: string): Promise<RunDto> {
    return found(await this.runs.find(this.db, id), 'sync run');
  }

  async list(query: RunsQuery): Promise<Page<RunDto>> {
    const runs = await this.runs.list(this.db, query, runCursors.decode(query.cursor), query.limit + 1);
    return pageBySequence(runCursors, runs, query.limit);
  }

  async addresses(id: string, { status, cursor, limit }: RunAddressesQuery): Promise<Page<RunAddressDto>> {
    const rows = await this.rows.list(this.db, id, status, addressCursors.decode(cursor) ?? 0, limit + 1);
    if (rows.length === 0) await this.get(id);
    return pageBySequence(addressCursors, rows, limit);
  }

  async cancel(id: string): Promise<RunDto> {
    const cancelled = await this.runs.finish(this.db, id, 'CANCELLED', null);
    if (cancelled) this.metrics.runsFinished.inc({ outcome: 'CANCELLED' });
    const run = cancelled ?? (await this.get(id));
    if (run.status !== 'CANCELLED')
      throw new Problem(409, 'run_finished', `The run has already ended as ${run.status}.`);
    return run;
  }
}
