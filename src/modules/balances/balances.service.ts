import { Injectable } from '@nestjs/common';
import { cursorsOf, InvalidInputError, isFollowed, toBaseUnitsOrAbove, toDecimal } from '../../domain';
import { Database } from '../../platform/database';
import {
  CursorCodec,
  isPairOf,
  isSequenceNumber,
  isText,
  type Page,
  type PageQuery,
} from '../../platform/http';
import type { BalanceDto, BalanceFilterQuery, BalanceTotalDto } from './api/balances.dto';
import type { AssetOnChain, Moment, Scope } from './balance';
import { ScopeFinder } from './scope-finder';
import { type Amounts, type BalancePosition, BalancesRepository } from './store/balances.repository';
import type { Selection } from './store/selection-sql';

const cursors = new CursorCodec<BalancePosition>(
  'balances',
  isPairOf(isSequenceNumber, isPairOf(isText, isWholeAmount)),
);

@Injectable()
export class BalancesService {
  constructor(
    private readonly db: Database,
    private readonly scopes: ScopeFinder,
    private readonly balances: BalancesRepository,
  ) {}

  async list(filter: BalanceFilterQuery, { cursor, limit }: PageQuery): Promise<Page<BalanceDto>> {
    const selection = await this.select(filter);
    const assets = new Map(selection.assets.map((each) => [each.asset.id, each]));
    const after = cursors.decode(cursor);
    return cursors.page(
      await this.db.transaction((tx) => this.balances.list(tx, selection, after, limit + 1)),
      limit,
      ({ assetId, address, amount }) => [assetId, [address, amount]],
      ({ assetId, addressId, accountId, externalRef, address, ...amounts }) => ({
        addressId,
        accountId,
        externalRef,
        address,
        ...present(assets.get(assetId) as AssetOnChain, amounts, selection.moment),
      }),
    );
  }

  async totals(filter: BalanceFilterQuery): Promise<{ items: BalanceTotalDto[] }> {
    const selection = await this.select(filter);
    const assets = new Map(selection.assets.map((each) => [each.asset.id, each]));
    const totals = await this.db.transaction((tx) => this.balances.totals(tx, selection));
    const items = totals.map(({ assetId, addresses, unknownAddresses, ...amounts }) => ({
      ...present(assets.get(assetId) as AssetOnChain, amounts, selection.moment),
      addresses,
      unknownAddresses,
    }));
    return { items };
  }

  private async select({ min, at, atBlock, ...query }: BalanceFilterQuery): Promise<Selection> {
    const scope = await this.scopes.find(query);
    const assets = scope.assets.map((each) => ({
      ...each,
      min: min === undefined ? undefined : toBaseUnitsOrAbove(min, each.asset.decimals),
    }));
    return { ...scope, assets, moment: momentOf(scope, at, atBlock) };
  }
}

function isWholeAmount(value: unknown): value is string {
  return isText(value) && /^-?\d+$/.test(value);
}

function momentOf({ assets }: Scope, time: Date | undefined, height: number | undefined): Moment | undefined {
  if (height === undefined) return time && { time };
  if (time) throw InvalidInputError.at('atBlock', 'cannot be given together with at');
  const [chain, another] = new Set(assets.map((each) => each.chain));
  if (another) throw InvalidInputError.at('atBlock', 'needs a chainId, since each chain has its own blocks');
  const confirmed = chain && isFollowed(chain.config) ? cursorsOf(chain).confirmed.height : Infinity;
  if (height > confirmed)
    throw InvalidInputError.at('atBlock', `must be a confirmed block, of which the highest is ${confirmed}`);
  return { height };
}

function present(
  { chain, asset }: AssetOnChain,
  { amount, pending, height }: Amounts,
  moment: Moment | undefined,
): Omit<BalanceTotalDto, 'addresses' | 'unknownAddresses'> {
  const heightOfMoment = moment && 'height' in moment ? moment.height : null;
  return {
    chainId: chain.id,
    asset: asset.symbol,
    amount: toDecimal(amount, asset.decimals),
    rawAmount: amount,
    pendingAmount: toDecimal(pending, asset.decimals),
    blockHeight: moment ? heightOfMoment : height,
  };
}
