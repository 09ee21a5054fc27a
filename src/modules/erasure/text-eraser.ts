import { Injectable } from '@nestjs/common';
import type { Caller } from '../../domain';
import { Database } from '../../platform/database';
import { AuditLog } from '../audit';
import { Books } from '../balances';
import { EventRetention } from '../events';
import { WatchesService } from '../watched-transactions';
import { DeliveriesService } from '../webhooks';
import { WithdrawalsService } from '../withdrawals';
import type { ErasedTextDto } from './erasure.dto';

/** Erases a text that may name a customer but belongs to no account, so that only the caller knows whose it is. */
@Injectable()
export class TextEraser {
  constructor(
    private readonly db: Database,
    private readonly watches: WatchesService,
    private readonly withdrawals: WithdrawalsService,
    private readonly events: EventRetention,
    private readonly deliveries: DeliveriesService,
    private readonly books: Books,
    private readonly audit: AuditLog,
  ) {}

  erase(caller: Caller, text: string): Promise<ErasedTextDto> {
    return this.db.transactionAt('erasure of a text', async (tx) => {
      // These two come first: while they are locked, no new event can copy the reference.
      const withdrawals = await this.withdrawals.eraseReference(tx, text);
      const watches = await this.watches.eraseReference(tx, text);
      await this.deliveries.eraseResponsesTo(tx, await this.events.eraseReference(tx, text));
      const adjustments = await this.books.eraseReason(tx, text);
      const erased = {
        watches,
        withdrawals,
        adjustments,
        auditEntries: await this.audit.eraseText(tx, text),
      };
      await this.audit.record(tx, caller, { action: 'text.erase', after: erased });
      return erased;
    });
  }
}
