import { Injectable } from '@nestjs/common';
import { toDecimal } from '../../domain';
import { Database } from '../../platform/database';
import {
  CursorCodec,
  isPairOf,
  isSequenceNumber,
  isText,
  type Page,
  type PageQuery,
  SequenceCursors,
} from '../../platform/http';
import type { ScopeQuery } from './api/balances.dto';
import type { AdjustmentDto, OpeningBalanceDto } from './api/bookings.dto';
import type { AssetOnChain, Scope } from './balance';
import { ScopeFinder } from './scope-finder';
import { AdjustmentsRepository } from './store/adjustments.repository';
import { type OpeningPosition, OpeningsRepository } from './store/openings.repository';

const adjustmentCursors = new SequenceCursors('adjustments');
const openingCursors = new CursorCodec<OpeningPosition>(
  'opening-balances',
  isPairOf(isPairOf(isSequenceNumber, isSequenceNumber), isText),
);

/** Lists what balances consist of besides transfers and postings. */
@Injectable()
export class BookingsService {
  constructor(
    private readonly db: Database,
    private readonly scopes: ScopeFinder,
    private readonly adjustments: AdjustmentsRepository,
    private readonly openings: OpeningsRepository,
  ) {}

  async listAdjustments(query: ScopeQuery, { cursor, limit }: PageQuery): Promise<Page<AdjustmentDto>> {
    const scope = await this.scopes.find(query);
    return adjustmentCursors.pageOf(
      await this.adjustments.list(this.db, scope, adjustmentCursors.decode(cursor), limit + 1),
      limit,
      ({ seq, assetId, ...row }) => ({ ...row, ...amountIn(scope, assetId, row.rawAmount) }),
    );
  }

  async listOpenings(query: ScopeQuery, { cursor, limit }: PageQuery): Promise<Page<OpeningBalanceDto>> {
    const scope = await this.scopes.find(query);
    return openingCursors.page(
      await this.openings.list(this.db, scope, openingCursors.decode(cursor), limit + 1),
      limit,
      ({ assetId, blockHeight, address }) => [[assetId, blockHeight], address],
      ({ assetId, ...row }) => ({ ...row, ...amountIn(scope, assetId, row.rawAmount) }),
    );
  }
}

function amountIn(
  { assets }: Scope,
  assetId: number,
  rawAmount: string,
): Pick<OpeningBalanceDto, 'chainId' | 'asset' | 'amount'> {
  const { chain, asset } = assets.find((each) => each.asset.id === assetId) as AssetOnChain;
  return { chainId: chain.id, asset: asset.symbol, amount: toDecimal(rawAmount, asset.decimals) };
}
