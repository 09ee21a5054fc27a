import { Injectable } from '@nestjs/common';
import {
  type Asset,
  type AssetConfig,
  type Caller,
  type Chain,
  ConflictError,
  findAsset,
  found,
  InvalidInputError,
  providerUnavailable,
  requireReachableFromBlock,
} from '../../domain';
import { listIssues } from '../../platform/config';
import { givenOnly } from '../../platform/database';
import { Shutdown } from '../../platform/jobs';
import { Adapters, ChainFamilies, orProviderError, ProviderError } from '../../providers';
import { AuditLog, changedFields } from '../audit';
import { type AssetSummary, ChainsService, summarizeAsset } from '../chains';
import { Ledger } from '../ledger';
import { withCheckedAmountRules } from './amount-rules-input';
import { isSameOnChain } from './asset-changes';
import { AssetListing } from './asset-listing';
import type { AddAssetDto, UpdateAssetDto } from './assets.dto';

type AssetChange = Pick<
  UpdateAssetDto,
  'enabled' | 'fromBlock' | 'checkDecimals' | 'minAmount' | 'reviewFrom' | 'large' | 'wrapped'
>;

@Injectable()
export class AssetsService {
  constructor(
    private readonly chains: ChainsService,
    private readonly ledger: Ledger,
    private readonly listing: AssetListing,
    private readonly families: ChainFamilies,
    private readonly adapters: Adapters,
    private readonly shutdown: Shutdown,
    private readonly audit: AuditLog,
  ) {}

  async add(
    caller: Caller,
    chainId: string,
    { symbol, minAmount = null, reviewFrom = null, large = null, ...fields }: AddAssetDto,
  ): Promise<AssetSummary> {
    const chain = await this.chains.get(chainId);
    const asset = { symbol, ...(await this.define(chain, fields)), minAmount, reviewFrom, large };
    return this.store(caller, chainId, (locked) => {
      const same =
        findAsset(locked, symbol) ??
        locked.assets.find((each) => isSameOnChain(each, asset) && (each.native || each.contract !== null));
      if (same)
        throw new ConflictError('asset_exists', `${chainId} already lists this asset, as ${same.symbol}.`);
      return asset;
    });
  }

  async update(caller: Caller, chainId: string, symbol: string, change: AssetChange): Promise<AssetSummary> {
    const chain = await this.chains.get(chainId);
    const asset = found(findAsset(chain, symbol), 'asset');
    if (chain.config.assets.some((each) => each.symbol.toLowerCase() === symbol.toLowerCase())) {
      throw new ConflictError(
        'asset_is_configured',
        `The configuration names ${asset.symbol}, so change it there.`,
      );
    }
    const changed = (stored: Asset): AssetConfig => ({
      ...summarizeAsset(stored),
      fullName: stored.fullName,
      ...givenOnly(change),
    });
    if (change.wrapped)
      await this.define(chain, {
        contract: asset.contract ?? undefined,
        native: asset.native,
        decimals: asset.decimals,
        checkDecimals: false,
        wrapped: true,
      });
    // Every replica checks an enabled token before it reads, so one that fails the check would stop the chain.
    const { contract, decimals, enabled, checkDecimals } = changed(asset);
    const startsChecking = enabled && checkDecimals && !(asset.enabled && asset.checkDecimals);
    // The coin's decimals are fixed, as are those of a classic Stellar asset, which has a full name.
    if (startsChecking && contract !== null && !asset.native && asset.fullName === null)
      await this.decimalsOf(chain, contract, decimals);

    return this.store(caller, chainId, (locked) => changed(found(findAsset(locked, symbol), 'asset')));
  }

  private store(
    caller: Caller,
    chainId: string,
    assetOn: (locked: Chain) => AssetConfig,
  ): Promise<AssetSummary> {
    return this.ledger.withChainLock(chainId, async (writer) => {
      const asset = withCheckedAmountRules(writer.chain, assetOn(writer.chain));
      requireReachableFromBlock(writer.chain, asset.fromBlock);
      const [mistake] = await this.listing.apply(writer, [asset]);
      if (mistake !== undefined) throw new ConflictError('asset_conflict', `${mistake}.`);
      const before = findAsset(writer.chain, asset.symbol);
      const after = summarizeAsset(
        found(findAsset(await this.chains.lock(writer.tx, chainId), asset.symbol), 'asset'),
      );
      await this.audit.record(writer.tx, caller, {
        targetId: `${chainId}/${after.symbol}`,
        ...(before
          ? { action: 'asset.update', ...changedFields(summarizeAsset(before), after) }
          : { action: 'asset.add', after }),
      });
      return after;
    });
  }

  /** The fields mean what they do in the chains file, so the family's schema for that parses them. */
  private async define(
    chain: Chain,
    fields: Omit<AddAssetDto, 'symbol' | 'minAmount' | 'reviewFrom' | 'large'>,
  ): Promise<Omit<AssetConfig, 'symbol'>> {
    const schema = this.families.of(chain.config).assetSchema(chain.config.network);
    const canAsk =
      fields.contract !== undefined &&
      fields.checkDecimals !== false &&
      this.adapters.ifFollowed(chain.id)?.readDecimals;
    // Until the chain has told its decimals, any number lets the other fields be checked.
    const given = givenOnly({ ...fields, decimals: fields.decimals ?? (canAsk ? 0 : undefined) });
    const parsed = schema.safeParse(
      Object.fromEntries(Object.entries(given).map(([key, value]) => [key, String(value)])),
    );
    if (!parsed.success)
      throw new InvalidInputError(
        listIssues(parsed.error).map(({ path, message }) => ({ field: path || 'body', message })),
      );
    const { contract } = parsed.data;
    return canAsk && contract !== null
      ? { ...parsed.data, decimals: await this.decimalsOf(chain, contract, fields.decimals) }
      : parsed.data;
  }

  /** Asks the chain, and refuses a token that does not tell its decimals or has others than `expected`. */
  private async decimalsOf(chain: Chain, contract: string, expected: number | undefined): Promise<number> {
    const readDecimals = this.adapters.ifFollowed(chain.id)?.readDecimals;
    const decimals = readDecimals
      ? await orProviderError(readDecimals(contract, { signal: this.shutdown.aborted }))
      : expected;
    if (decimals instanceof ProviderError) throw providerUnavailable(decimals.message);
    if (typeof decimals !== 'number') {
      throw InvalidInputError.at(
        'contract',
        'does not tell its decimals. If the address is right, give decimals and checkDecimals: false',
      );
    }
    if ((expected ?? decimals) !== decimals)
      throw InvalidInputError.at('decimals', `is ${decimals} on the chain`);
    return decimals;
  }
}
