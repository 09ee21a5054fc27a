import { Injectable } from '@nestjs/common';
import { type PostingKind, toDecimal } from '../../../domain';
import { Database } from '../../../platform/database';
import {
  CursorCodec,
  isPairOf,
  isSequenceNumber,
  isTimeMs,
  type Page,
  type PageQuery,
} from '../../../platform/http';
import { ChainFamilies } from '../../../providers';
import type { PostingDto, PostingFilterQuery } from '../api/postings.dto';
import { type PostingPosition, PostingsRepository } from '../store/postings.repository';

const cursors = new CursorCodec<PostingPosition>('postings', isPairOf(isTimeMs, isSequenceNumber));

@Injectable()
export class PostingsService {
  constructor(
    private readonly db: Database,
    private readonly postings: PostingsRepository,
    private readonly families: ChainFamilies,
  ) {}

  async list(
    kind: PostingKind,
    { txHash, ...query }: PostingFilterQuery,
    { cursor, limit }: PageQuery,
  ): Promise<Page<PostingDto>> {
    const txHashes = txHash === undefined ? undefined : this.families.hashSpellings(txHash);
    const rows = await this.postings.list(
      this.db,
      { ...query, kind, txHashes },
      cursors.decode(cursor),
      limit + 1,
    );
    return cursors.page(
      rows,
      limit,
      ({ blockTime, seq }) => [blockTime.getTime(), seq],
      ({ seq, decimals, change, ...row }) => {
        // A fee is shown as what was paid.
        const rawAmount = String(kind === 'FEE' ? -BigInt(change) : change);
        return { ...row, amount: toDecimal(rawAmount, decimals), rawAmount };
      },
    );
  }
}
