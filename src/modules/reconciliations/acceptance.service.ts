import { Injectable } from '@nestjs/common';
import {
  type Caller,
  type Chain,
  ConflictError,
  found,
  InvalidInputError,
  providerUnavailable,
} from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { Shutdown } from '../../platform/jobs';
import { orProviderError, ProviderError } from '../../providers';
import { AuditLog } from '../audit';
import { Books } from '../balances';
import { ChainsService, UnreadBlocks } from '../chains';
import type { AcceptDto } from './api/reconciliations.dto';
import { BlockCheck } from './block-check';
import {
  BEFORE_ALL_ITEMS,
  differenceOf,
  type Item,
  positionOf,
  present,
  type Reconciliation,
  type ReconciliationState,
} from './reconciliation';
import { ITEMS_AT_ONCE } from './stages/step';
import { ItemsRepository } from './store/items.repository';
import { ReconciliationsRepository } from './store/reconciliations.repository';

/** Books a reconciliation's differences as adjustments: all that were asked for, or none. */
@Injectable()
export class AcceptanceService {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly unread: UnreadBlocks,
    private readonly books: Books,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly items: ItemsRepository,
    private readonly blockCheck: BlockCheck,
    private readonly shutdown: Shutdown,
    private readonly audit: AuditLog,
  ) {}

  async accept(caller: Caller, id: string, { reason, addressIds }: AcceptDto): Promise<Reconciliation> {
    await this.requireOnChain(id);
    return this.db.transactionAt(`reconciliation ${id}`, async (tx) => {
      const state = found(await this.reconciliations.lock(tx, id), 'reconciliation');
      const chain = found(await this.chains.find(tx, state.chainId), 'chain');
      await this.requireAcceptable(tx, state, chain);

      const unmet = new Set(addressIds?.map((each) => each.toLowerCase()));
      let { accepted } = state;
      for (let after = BEFORE_ALL_ITEMS; ;) {
        const items = await this.items.list(tx, id, after, ITEMS_AT_ONCE, addressIds);
        for (const { addressId } of items) unmet.delete(addressId);
        const open = items.filter((item) => !item.isAccepted && differenceOf(item) !== null);
        await this.book(tx, chain, open, { reconciliationId: id, reason, createdBy: caller.name });
        accepted += open.length;
        tx.restartTimeLimit();
        if (items.length < ITEMS_AT_ONCE) break;
        after = positionOf(items.at(-1) as Item);
      }
      const [withoutDifference] = unmet;
      if (withoutDifference)
        throw InvalidInputError.at('addressIds', `lists ${withoutDifference}, which has no difference`);

      await this.reconciliations.update(tx, id, { accepted });
      await this.audit.record(tx, caller, {
        action: 'reconciliation.accept',
        targetId: id,
        before: { accepted: state.accepted },
        after: { accepted, reason },
      });
      return present({ ...state, accepted });
    });
  }

  private async requireOnChain(id: string): Promise<void> {
    const state = found(await this.reconciliations.find(this.db, id), 'reconciliation');
    if (state.status !== 'DIFFERS') return;
    const chain = await this.chains.get(state.chainId);
    const blocks = await orProviderError(
      this.blockCheck.of(state, chain, { signal: this.shutdown.aborted, priority: 'watches' }),
    );
    if (blocks instanceof ProviderError) throw providerUnavailable(blocks.message);
    if (blocks !== 'confirmed')
      throw new ConflictError('differences_changed', 'Its block is no longer confirmed. Reconcile again.');
  }

  private async requireAcceptable(
    tx: Transaction,
    { seq, status, blockHeight }: ReconciliationState,
    chain: Chain,
  ): Promise<void> {
    if (await this.reconciliations.hasNewer(tx, chain.id, seq))
      throw new ConflictError(
        'reconciliation_not_newest',
        `${chain.id} has a newer reconciliation. Only that can be accepted.`,
      );
    if (status !== 'DIFFERS' || blockHeight === null)
      throw new ConflictError('nothing_to_accept', `It is ${status}, and so has no differences to book.`);
    if (await this.unread.anyUpTo(tx, chain.id, blockHeight)) {
      throw new ConflictError(
        'blocks_unread',
        `${chain.id} has unread blocks up to ${blockHeight}, which may explain the differences. Have them read, or dismiss them.`,
      );
    }
  }

  private async book(
    tx: Transaction,
    chain: Chain,
    items: Item[],
    terms: { reconciliationId: string; reason: string; createdBy: string },
  ): Promise<void> {
    const standings = await this.books.standings(tx, chain, items);
    const withHeld = items.find((_item, index) => standings[index]?.held !== 0n);
    if (withHeld)
      throw new ConflictError(
        'transfers_held',
        `${withHeld.address} has a held transfer, which may explain its difference. Wait until that is settled.`,
      );
    const changed = items.find((item, index) => item.expected !== String(standings[index]?.expected));
    if (changed)
      throw new ConflictError(
        'differences_changed',
        `The books of ${changed.address} have changed since. Reconcile again.`,
      );
    await this.books.adjust(
      tx,
      items.map((item) => ({ ...item, ...terms, amount: differenceOf(item) ?? 0n })),
    );
    await this.items.markAccepted(tx, terms.reconciliationId, items);
  }
}
