import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found } from '../../domain';
import { Config } from '../../platform/config';
import { Database, type Transaction } from '../../platform/database';
import { type Page, SequenceCursors } from '../../platform/http';
import { ChainFamilies } from '../../providers';
import { AuditLog } from '../audit';
import { ChainsService } from '../chains';
import type { WatchCapacityDto, WatchesQuery } from './api/watches.dto';
import { WatchesRepository } from './store/watches.repository';
import { auditedFields, toWatch, type Watch } from './watch';
import { WatchAnnouncer } from './watch-announcer';
import { WatchCensus } from './watch-census';

const cursors = new SequenceCursors('watches');

@Injectable()
export class WatchesService {
  constructor(
    private readonly db: Database,
    private readonly watches: WatchesRepository,
    private readonly announcer: WatchAnnouncer,
    private readonly census: WatchCensus,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly audit: AuditLog,
    private readonly config: Config,
  ) {}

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
      if (!(await this.watches.remove(tx, id))) {
        found(await this.watches.find(tx, id), 'watched transaction');
        const detail = 'This transaction may still pay a withdrawal, so it must stay watched.';
        throw new ConflictError('attempt_unfinished', detail);
      }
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
