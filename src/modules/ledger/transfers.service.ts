import { Injectable } from '@nestjs/common';
import { found } from '../../domain';
import { Database } from '../../platform/database';
import { CursorCodec, isId, isPairOf, isTimeMs, type Page, type PageQuery } from '../../platform/http';
import { ChainFamilies } from '../../providers';
import type { ActivityDto } from './api/activity.dto';
import type { TransferFilterQuery } from './api/transfers.dto';
import { type TransferPosition, TransfersRepository } from './store/transfers.repository';
import type { Transfer } from './transfer';

const cursors = new CursorCodec<TransferPosition>('transfers', isPairOf(isTimeMs, isId));
const ACTIVITY_BUCKETS = 24;
/** More than fit in a block of any chain. */
const MAX_OF_A_TRANSACTION = 100_000;

@Injectable()
export class TransfersService {
  constructor(
    private readonly db: Database,
    private readonly transfers: TransfersRepository,
    private readonly families: ChainFamilies,
  ) {}

  async get(id: string): Promise<Transfer> {
    return found(await this.transfers.find(this.db, id), 'transfer');
  }

  async list(
    { txHash, ignoreCase, ...query }: TransferFilterQuery,
    { cursor, limit }: PageQuery,
  ): Promise<Page<Transfer>> {
    const filter = {
      ...query,
      txHashes: txHash === undefined ? undefined : await this.spellingsOf(txHash, ignoreCase),
    };
    const transfers = await this.transfers.list(this.db, filter, cursors.decode(cursor), limit + 1);
    return cursors.page(
      transfers,
      limit,
      ({ blockTime, id }) => [blockTime.getTime(), id],
      (transfer) => transfer,
    );
  }

  /** Every transfer of a transaction, on any chain. */
  async ofTransaction(txHash: string): Promise<Transfer[]> {
    const txHashes = this.families.hashSpellings(txHash);
    return this.transfers.list(this.db, { txHashes }, undefined, MAX_OF_A_TRANSACTION);
  }

  async activity(minutes: number): Promise<ActivityDto> {
    return { buckets: await this.transfers.activity(this.db, minutes, ACTIVITY_BUCKETS) };
  }

  async findAll(ids: string[]): Promise<Map<string, Transfer>> {
    const transfers = ids.length > 0 ? await this.transfers.findAll(this.db, ids) : [];
    return new Map(transfers.map((transfer) => [transfer.id, transfer]));
  }

  private async spellingsOf(txHash: string, ignoreCase = false): Promise<string[]> {
    const otherCases = ignoreCase ? await this.transfers.hashesInAnyCase(this.db, txHash) : [];
    return [...new Set([...this.families.hashSpellings(txHash), ...otherCases])];
  }
}
