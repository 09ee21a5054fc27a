import { Injectable } from '@nestjs/common';
import {
  type Caller,
  ConflictError,
  found,
  GoneError,
  isFollowed,
  requireConfirmedHeight,
  requireEnabled,
  toDecimal,
} from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import {
  CursorCodec,
  isPairOf,
  isSequenceNumber,
  type Page,
  type PageQuery,
  SequenceCursors,
} from '../../platform/http';
import { AuditLog } from '../audit';
import { ChainsService } from '../chains';
import type { DifferenceDto, ReconciliationsQuery } from './api/reconciliations.dto';
import {
  BEFORE_ALL_ITEMS,
  differenceOf,
  type ItemPosition,
  positionOf,
  present,
  type Reconciliation,
} from './reconciliation';
import { ItemsRepository } from './store/items.repository';
import { ReconciliationsRepository } from './store/reconciliations.repository';
import { ReconciliationJob } from './worker/reconciliation.job';

const cursors = new SequenceCursors('reconciliations');
const itemCursors = new CursorCodec<ItemPosition>(
  'differences',
  isPairOf(isSequenceNumber, isSequenceNumber),
);

@Injectable()
export class ReconciliationsService {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly items: ItemsRepository,
    private readonly job: ReconciliationJob,
    private readonly audit: AuditLog,
  ) {}

  /** Gives the queued reconciliation, if there is one. A running one may have read before the caller's change. */
  async request(caller: Caller, chainId: string): Promise<Reconciliation> {
    const chain = requireEnabled(await this.chains.get(chainId), chainId);
    if (!isFollowed(chain.config))
      throw new ConflictError(
        'chain_cannot_tell_balances',
        `${chainId} is a ${chain.config.provider} chain, which cannot tell balances.`,
      );
    requireConfirmedHeight(chain);
    const id = await this.db.transactionAt(`reconciliations of ${chainId}`, async (tx) => {
      const targetId = await this.queue(tx, chainId);
      await this.audit.record(tx, caller, { action: 'reconciliation.start', targetId, after: { chainId } });
      return targetId;
    });
    const queued = await this.get(id);
    this.job.wake();
    return queued;
  }

  /** Queues a reconciliation that heals as far back as it takes, and gives its id. */
  queue(tx: Transaction, chainId: string): Promise<string> {
    return this.reconciliations.queue(tx, chainId, 'REQUESTED');
  }

  async get(id: string): Promise<Reconciliation> {
    return present(found(await this.reconciliations.find(this.db, id), 'reconciliation'));
  }

  async list({ chainId, status, cursor, limit }: ReconciliationsQuery): Promise<Page<Reconciliation>> {
    const states = await this.reconciliations.list(
      this.db,
      { chainId, status },
      cursors.decode(cursor),
      limit + 1,
    );
    return cursors.pageOf(states, limit, present);
  }

  async cancel(caller: Caller, id: string): Promise<Reconciliation> {
    await this.db.transactionAt(`reconciliation ${id}`, async (tx) => {
      const { status } = found(await this.reconciliations.lock(tx, id), 'reconciliation');
      if (!(await this.reconciliations.cancel(tx, id, 'Cancelled on request.')))
        throw new ConflictError('reconciliation_finished', `It has already ended as ${status}.`);
      await this.audit.record(tx, caller, {
        action: 'reconciliation.cancel',
        targetId: id,
        before: { status },
        after: { status: 'FAILED' },
      });
    });
    return this.get(id);
  }

  /** An empty list must mean that nothing differs, so a reconciliation without a result is refused. */
  async differences(id: string, { cursor, limit }: PageQuery): Promise<Page<DifferenceDto>> {
    const { status, differing } = await this.get(id);
    if (status !== 'MATCHED' && status !== 'DIFFERS')
      throw new ConflictError('reconciliation_incomplete', `It is ${status}, and so has no result.`);
    const items = await this.items.listWithAssets(
      this.db,
      id,
      itemCursors.decode(cursor) ?? BEFORE_ALL_ITEMS,
      limit + 1,
    );
    if (differing > 0 && items.length === 0 && cursor === undefined)
      throw new GoneError('differences_pruned', 'Its differences are no longer kept.');
    return itemCursors.page(items, limit, positionOf, (item) => {
      const { decimals, expected, onChain } = item;
      const inUnits = (amount: bigint | string | null): string | null =>
        amount === null ? null : toDecimal(String(amount), decimals);
      return {
        addressId: item.addressId,
        address: item.address,
        asset: item.symbol,
        expected: toDecimal(expected ?? '0', decimals),
        onChain: inUnits(onChain),
        difference: inUnits(differenceOf(item)),
        blockHeight: item.blockHeight,
        accepted: item.isAccepted,
      };
    });
  }
}
