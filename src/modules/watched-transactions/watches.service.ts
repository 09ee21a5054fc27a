import { Injectable } from '@nestjs/common';
import {
  type Caller,
  cannotLookUp,
  ConflictError,
  found,
  NotFoundError,
  requireEnabled,
  UnavailableError,
} from '../../domain';
import { Config } from '../../platform/config';
import { Database, type Transaction } from '../../platform/database';
import { type Page, SequenceCursors } from '../../platform/http';
import { Adapters, ChainFamilies } from '../../providers';
import { AuditLog, changedFields } from '../audit';
import { ChainsService } from '../chains';
import type { CreateWatchDto, WatchCapacityDto, WatchesQuery } from './api/watches.dto';
import { paidOf } from './look-ups/paid';
import { WatchesRepository } from './store/watches.repository';
import { StoredBlocks } from './stored-blocks';
import { toWatch, type Watch } from './watch';
import { WatchAnnouncer } from './watch-announcer';
import { WatchCensus } from './watch-census';
import { WatchStarter } from './watch-starter';
import { addTerms, parseTerms } from './watch-terms';

const cursors = new SequenceCursors('watches');

function auditedFields({ chainId, txHash, reference, expect, from, nonce, status, paid }: Watch): object {
  return { chainId, txHash, reference, expect, from, nonce, status, paid };
}

@Injectable()
export class WatchesService {
  constructor(
    private readonly db: Database,
    private readonly watches: WatchesRepository,
    private readonly starter: WatchStarter,
    private readonly stored: StoredBlocks,
    private readonly announcer: WatchAnnouncer,
    private readonly census: WatchCensus,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly adapters: Adapters,
    private readonly audit: AuditLog,
    private readonly config: Config,
  ) {}

  async watch(caller: Caller, body: CreateWatchDto): Promise<{ watch: Watch; isNew: boolean }> {
    const { chainId } = body;
    const chain = requireEnabled(await this.chains.find(this.db, chainId), chainId);
    const { config, headHeight } = chain;
    const reader = this.adapters.ifFollowed(chainId)?.transactions;
    if (!reader) throw cannotLookUp(chain);
    const family = this.families.of(config);
    const txHash = family.parseTxHash(body.txHash);
    const given = parseTerms(body, chain, family, reader);
    const blockHeight = (await this.stored.heightOf(chain, txHash)) ?? headHeight;
    return this.db.transactionAt('watch cap', async (tx) => {
      const { started, leftOut } = await this.starter.start(tx, chainId, [{ txHash, blockHeight }]);
      if (leftOut > 0) {
        const detail = `${this.config.watches.maxSize} transactions are being watched, which is WATCHED_TX_MAX_SIZE. Try again when some have ended.`;
        throw new UnavailableError('watch_limit_reached', detail, 30);
      }
      const row = found(await this.watches.lockByHash(tx, chainId, txHash), 'watched transaction');
      const heads = new Map([[chainId, headHeight]]);
      const before = toWatch(row, heads);
      const terms = addTerms(row, given, family.deadline?.field);
      if (terms) {
        Object.assign(row, terms);
        row.paid = paidOf(row, chain.assets);
        await this.watches.setTerms(tx, row.id, terms, row.paid);
      }
      const watch = toWatch(row, heads);
      if (started > 0)
        await this.audit.record(tx, caller, {
          action: 'watch.start',
          targetId: row.id,
          after: auditedFields(watch),
        });
      else if (terms)
        await this.audit.record(tx, caller, {
          action: 'watch.update',
          targetId: row.id,
          ...changedFields(before, watch),
        });
      return { watch, isNew: started > 0 };
    });
  }

  async get(id: string): Promise<Watch> {
    const row = found(await this.watches.find(this.db, id), 'watched transaction');
    return toWatch(row, await this.chains.headHeights(this.db));
  }

  async list({ txHash, replacedBy, cursor, limit, ...query }: WatchesQuery): Promise<Page<Watch>> {
    const spellings = (hash: string | undefined): string[] | undefined =>
      hash === undefined ? undefined : this.families.hashSpellings(hash);
    const filter = { ...query, txHashes: spellings(txHash), replacements: spellings(replacedBy) };
    const rows = await this.watches.list(this.db, filter, cursors.decode(cursor), limit + 1);
    const heads = await this.chains.headHeights(this.db);
    return cursors.pageOf(rows, limit, (row) => toWatch(row, heads));
  }

  async capacity(): Promise<WatchCapacityDto> {
    const { unfinished } = await this.census.take(this.db);
    return { unfinished, maxSize: this.config.watches.maxSize };
  }

  async remove(caller: Caller, id: string): Promise<void> {
    const before = auditedFields(await this.get(id));
    await this.db.transactionAt(`watch ${id}`, async (tx) => {
      if (!(await this.watches.remove(tx, id))) throw NotFoundError.of('watched transaction');
      await this.announcer.updateGauges(tx);
      await this.audit.record(tx, caller, { action: 'watch.remove', targetId: id, before });
    });
  }

  /** Counts the watches that had this reference. One that has not ended still needs it, to say whose outcome it reports. */
  async eraseReference(tx: Transaction, reference: string): Promise<number> {
    const erased = await this.watches.eraseReference(tx, reference);
    if (erased.some(({ hasEnded }) => !hasEnded)) {
      const detail = 'A watch with this reference has not ended. Wait for its outcome, or delete the watch.';
      throw new ConflictError('watch_unfinished', detail);
    }
    return erased.length;
  }
}
