import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { type Chain, ChainsService, formatOf, requireEnabled } from '../chains';
import { Config } from '../../platform/config';
import { Database, type Transaction } from '../../platform/database';
import { CursorCodec, found, type Page, pageBySequence, Problem } from '../../platform/http';
import { Providers } from '../../providers';
import { Ingestion } from '../ledger';
import { LookUpJob } from './look-up.job';
import { WatchAnnouncer } from './watch-announcer';
import type { CreateWatchDto, WatchCapacityDto, WatchDto, WatchesQuery } from './watches.dto';
import { WatchesRepository } from './watches.repository';

const cursors = CursorCodec.bySequence('watches');

@Injectable()
export class WatchesService implements OnModuleInit {
  private readonly logger = new Logger(WatchesService.name);

  constructor(
    private readonly db: Database,
    private readonly watches: WatchesRepository,
    private readonly announcer: WatchAnnouncer,
    private readonly lookUps: LookUpJob,
    private readonly chains: ChainsService,
    private readonly providers: Providers,
    private readonly ingestion: Ingestion,
    private readonly config: Config,
  ) {}

  onModuleInit(): void {
    this.ingestion.onFound((tx, chain, txHashes) => this.autoWatch(tx, chain, txHashes));
  }

  async watch({ chainId, txHash }: CreateWatchDto): Promise<{ watch: WatchDto; isNew: boolean }> {
    const chain = requireEnabled(await this.chains.find(this.db, chainId), chainId);
    if (!this.providers.of(chainId).transactions) {
      throw new Problem(
        409,
        'chain_cannot_look_up',
        `${chainId} is a ${chain.config.provider} chain, which cannot look transactions up.`,
      );
    }
    const hashes = [formatOf(chain.config.provider).txHash(txHash)];
    return this.db.transaction(async (tx) => {
      await this.watches.lockCap(tx);
      const [known] = await this.watches.ofHashes(tx, chainId, hashes);
      if (known && known.status !== 'EXPIRED') return { watch: known, isNew: false };
      const [watch] = await this.startWithinCap(tx, chainId, hashes);
      if (watch) return { watch, isNew: true };
      const detail = `${this.config.watches.maxSize} transactions are being watched, which is WATCHED_TX_MAX_SIZE. Try again when some have ended.`;
      throw Problem.retryLater(503, 'watch_limit_reached', detail, 30);
    });
  }

  async get(id: string): Promise<WatchDto> {
    return found(await this.watches.find(this.db, id), 'watched transaction');
  }

  async list(query: WatchesQuery): Promise<Page<WatchDto>> {
    return pageBySequence(
      cursors,
      await this.watches.list(this.db, query, cursors.decode(query.cursor), query.limit + 1),
      query.limit,
    );
  }

  async capacity(): Promise<WatchCapacityDto> {
    return { unfinished: await this.watches.countUnfinished(this.db), maxSize: this.config.watches.maxSize };
  }

  remove(id: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      if (!(await this.watches.remove(tx, id))) throw Problem.notFound('watched transaction');
      await this.announcer.announce(tx, []);
    });
  }

  private async autoWatch(tx: Transaction, chain: Chain, txHashes: string[]): Promise<void> {
    if (!chain.config.autoWatch || txHashes.length === 0) return;
    await this.watches.lockCap(tx);
    const known = await this.watches.ofHashes(tx, chain.id, txHashes);
    const watched = new Set(known.filter(({ status }) => status !== 'EXPIRED').map(({ txHash }) => txHash));
    const wanted = [...new Set(txHashes)].filter((txHash) => !watched.has(txHash));
    const left = wanted.length - (await this.startWithinCap(tx, chain.id, wanted)).length;
    if (left > 0)
      tx.afterCommit(() =>
        this.logger.warn(
          `autoWatch left ${left} of ${chain.id}'s transactions unwatched: WATCHED_TX_MAX_SIZE is reached`,
        ),
      );
  }

  /** Starts as many as there is room for. The caller holds the cap's lock. */
  private async startWithinCap(tx: Transaction, chainId: string, txHashes: string[]): Promise<WatchDto[]> {
    const { maxSize, ttlMs } = this.config.watches;
    const fitting = txHashes.slice(0, Math.max(0, maxSize - (await this.watches.countUnfinished(tx))));
    if (fitting.length === 0) return [];
    const started = await this.watches.start(tx, chainId, fitting, ttlMs);
    await this.announcer.announce(tx, started);
    // Its sender and nonce can be learned only while the node still has it.
    tx.afterCommit(() => this.lookUps.wake());
    return started;
  }
}
