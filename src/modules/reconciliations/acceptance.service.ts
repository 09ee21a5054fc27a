import { Injectable } from '@nestjs/common';
import {
  type Caller,
  type Chain,
  ConflictError,
  found,
  InvalidInputError,
  providerUnavailable,
} from '../../domain';
import { Database, takeAdvisoryLock, type Transaction } from '../../platform/database';
import { Shutdown } from '../../platform/jobs';
import { orProviderError, ProviderError } from '../../providers';
import { AuditLog } from '../audit';
import { ChainsService, UnreadBlocks } from '../chains';
import type { AcceptDto } from './api/reconciliations.dto';
import { BlockCheck } from './block-check';
import { ComparedBooks } from './compared-books';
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
    private readonly compared: ComparedBooks,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly items: ItemsRepository,
    private readonly blockCheck: BlockCheck,
    private readonly shutdown: Shutdown,
    private readonly audit: AuditLog,
  ) {}

  async accept(caller: Caller, id: string, { reason, addressIds }: AcceptDto): Promise<Reconciliation> {
    await this.requireOnChain(id);
    return this.db.transactionAt('acceptance', async (tx) => {
      // A newer reconciliation finds the same differences until this commits, and must not book them too.
      await takeAdvisoryLock(tx, 'acceptance');
      const state = found(await this.reconciliations.lock(tx, id), 'reconciliation');
      const chain = found(await this.chains.find(tx, state.chainId), 'chain');
      await this.requireAcceptable(tx, state, chain);

      const unmet = new Set(addressIds?.map((each) => each.toLowerCase()));
      for await (const items of this.batchesOf(tx, id, addressIds)) {
        for (const { addressId } of items) unmet.delete(addressId);
        await this.requireUnchanged(tx, chain, items.filter(isOpen));
      }
      const [withoutDifference] = unmet;
      if (withoutDifference)
        throw InvalidInputError.at('addressIds', `lists ${withoutDifference}, which has no difference`);

      // Booking comes after all checks, each of which would otherwise add up what was booked before it.
      let { accepted } = state;
      const terms = { reconciliationId: id, reason, createdBy: caller.name };
      for await (const items of this.batchesOf(tx, id, addressIds)) {
        const open = items.filter(isOpen);
        await this.compared.adjust(
          tx,
          chain,
          open.map((item) => ({ ...item, ...terms, amount: differenceOf(item) ?? 0n })),
        );
        await this.items.markAccepted(tx, id, open);
        accepted += open.length;
      }

      // A newer reconciliation cannot see these bookings yet, and may be healing the same differences.
      await this.requireAcceptable(tx, state, chain);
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

  private async *batchesOf(
    tx: Transaction,
    id: string,
    addressIds: AcceptDto['addressIds'],
  ): AsyncGenerator<Item[]> {
    for (let after = BEFORE_ALL_ITEMS; ;) {
      const items = await this.items.list(tx, id, after, ITEMS_AT_ONCE, addressIds);
      yield items;
      tx.restartTimeLimit();
      if (items.length < ITEMS_AT_ONCE) return;
      after = positionOf(items.at(-1) as Item);
    }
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

  private async requireUnchanged(tx: Transaction, chain: Chain, items: Item[]): Promise<void> {
    const standings = await this.compared.standings(tx, chain, items);
    const withHeld = items.find((_item, index) => standings[index]?.held !== 0n);
    if (withHeld)
      throw new ConflictError(
        'transfers_held',
        `${withHeld.address} has a held transfer, which may explain its difference. Wait until that is settled.`,
      );
    const changed = items.find(({ expected, blockHeight }, index) => {
      const standing = standings[index];
      // An endpoint that lags shows a difference again that was accepted at a later block.
      return expected !== String(standing?.expected) || (standing?.adjustedHeight ?? -1) > blockHeight;
    });
    if (changed)
      throw new ConflictError(
        'differences_changed',
        `The books of ${changed.address} have changed since. Reconcile again.`,
      );
  }
}

function isOpen(item: Item): boolean {
  return !item.isAccepted && differenceOf(item) !== null;
}
