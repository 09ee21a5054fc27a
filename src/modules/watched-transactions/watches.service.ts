import { Injectable } from '@nestjs/common';
import {
  type Caller,
  ConflictError,
  found,
  NotFoundError,
  requireEnabled,
  UnavailableError,
} from '../../domain';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { CursorCodec, type Page } from '../../platform/http';
import { Adapters, ChainFamilies } from '../../providers';
import { ActionLog } from '../audit';
import { ChainsService } from '../chains';
import type { CreateWatchDto, WatchCapacityDto, WatchesQuery } from './api/watches.dto';
import { WatchesRepository } from './store/watches.repository';
import { toWatch, type Watch } from './watch';
import { WatchAnnouncer } from './watch-announcer';
import { WatchStarter } from './watch-starter';

const cursors = CursorCodec.bySequence('watches');

@Injectable()
export class WatchesService {
  constructor(
    private readonly db: Database,
    private readonly watches: WatchesRepository,
    private readonly starter: WatchStarter,
    private readonly announcer: WatchAnnouncer,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly adapters: Adapters,
    private readonly actions: ActionLog,
    private readonly config: Config,
  ) {}

  async watch(
    caller: Caller,
    { chainId, txHash }: CreateWatchDto,
  ): Promise<{ watch: Watch; isNew: boolean }> {
    const { config, headHeight } = requireEnabled(await this.chains.find(this.db, chainId), chainId);
    if (!this.adapters.of(chainId).transactions) {
      throw new ConflictError(
        'chain_cannot_look_up',
        `${chainId} is a ${config.provider} chain, which cannot look transactions up.`,
      );
    }
    const hashes = [this.families.of(config).parseTxHash(txHash)];
    return this.db.transaction(async (tx) => {
      const { started, leftOut } = await this.starter.start(tx, chainId, hashes);
      if (leftOut > 0) {
        const detail = `${this.config.watches.maxSize} transactions are being watched, which is WATCHED_TX_MAX_SIZE. Try again when some have ended.`;
        throw new UnavailableError('watch_limit_reached', detail, 30);
      }
      const [row] = await this.watches.findByHashes(tx, chainId, hashes);
      const watch = toWatch(found(row, 'watched transaction'), new Map([[chainId, headHeight]]));
      if (started > 0) tx.afterCommit(() => this.actions.record(caller, 'watch.start', watch.id));
      return { watch, isNew: started > 0 };
    });
  }

  async get(id: string): Promise<Watch> {
    const row = found(await this.watches.find(this.db, id), 'watched transaction');
    return toWatch(row, await this.chains.headHeights(this.db));
  }

  async list({ txHash, cursor, limit, ...query }: WatchesQuery): Promise<Page<Watch>> {
    const filter = {
      ...query,
      txHashes: txHash === undefined ? undefined : this.families.hashSpellings(txHash),
    };
    const rows = await this.watches.list(this.db, filter, cursors.decode(cursor), limit + 1);
    const heads = await this.chains.headHeights(this.db);
    return cursors.page(
      rows,
      limit,
      (row) => row.seq,
      (row) => toWatch(row, heads),
    );
  }

  async capacity(): Promise<WatchCapacityDto> {
    return { unfinished: await this.watches.countUnfinished(this.db), maxSize: this.config.watches.maxSize };
  }

  async remove(caller: Caller, id: string): Promise<void> {
    await this.db.transaction(async (tx) => {
      if (!(await this.watches.remove(tx, id))) throw NotFoundError.of('watched transaction');
      await this.announcer.updateGauge(tx);
    });
    this.actions.record(caller, 'watch.remove', id);
  }
}
