import { Injectable } from '@nestjs/common';
import { type Chain, cursorsOf } from '../../../domain';
import type { Transaction } from '../../../platform/database';
import { AssetsRepository } from '../store/assets.repository';
import {
  UnreadBlocksRepository,
  type UnreadFilter,
  type UnreadPart,
} from '../store/unread-blocks.repository';
import { ALL_BLOCKS, type AddressBlocks, PARKED, UNREADABLE } from './unread';

/**
 * Keeps the blocks that single addresses are owed of a disabled asset, until it is enabled. The asset's `disabledFrom`
 * cannot stand for them: it is caught up on for all addresses, which would announce what was dismissed of the others.
 * Every method needs the chain's lock.
 */
@Injectable()
export class ParkedBlocks {
  constructor(
    private readonly unread: UnreadBlocksRepository,
    private readonly assets: AssetsRepository,
  ) {}

  /** Call when an asset is disabled, before `UnreadBlocks.suspend`. Only gaps count below its `fromBlock`. */
  async parkAsset(
    tx: Transaction,
    chainId: string,
    asset: { id: number; fromBlock: number },
    leftByRuns: AddressBlocks[],
  ): Promise<void> {
    const unread = (await this.unread.partsIn(tx, chainId, ALL_BLOCKS)).filter(
      ({ addressId, assetId }) => addressId !== null && (assetId ?? asset.id) === asset.id,
    );
    await this.park(tx, chainId, [
      ...leftByRuns.map((left) => parked(left, asset.id, asset.fromBlock)),
      ...unread.map((part) => parked(part, asset.id, part.reason === UNREADABLE ? 0 : asset.fromBlock)),
    ]);
  }

  /** Parks what an address's catch-up will leave out, unless the asset's own catch-up will cover it. */
  async parkAddress(
    tx: Transaction,
    chainId: string,
    owed: AddressBlocks,
    assetId: number | null,
  ): Promise<void> {
    const parts = (await this.assets.ofChain(tx, chainId)).flatMap(({ id, fromBlock, disabledFrom }) =>
      disabledFrom !== null && (assetId ?? id) === id
        ? parked({ ...owed, toBlock: Math.min(owed.toBlock, disabledFrom - 1) }, id, fromBlock)
        : [],
    );
    await this.park(tx, chainId, parts);
  }

  /** Call when an asset is enabled. Its parked blocks become unread, and their catch-ups are due at once. */
  async release(tx: Transaction, chain: Chain, assetId: number): Promise<void> {
    const filter: UnreadFilter = { assetIds: [assetId], reason: PARKED };
    // A reorg may have left the higher ones to the follower.
    const passed = { fromBlock: 0, toBlock: cursorsOf(chain).confirmed.height };
    const owed = (await this.unread.partsIn(tx, chain.id, passed, filter)).map((part): UnreadPart => ({
      ...part,
      reason: 'ASSET_ENABLED',
      awaitsRescan: false,
    }));
    await this.unread.replace(tx, chain.id, ALL_BLOCKS, filter, owed);
  }

  private park(tx: Transaction, chainId: string, parts: UnreadPart[]): Promise<void> {
    const withBlocks = parts.filter(({ fromBlock, toBlock }) => fromBlock <= toBlock);
    return this.unread.add(tx, chainId, withBlocks, 0);
  }
}

/** `awaitsRescan` keeps catch-ups from being started for it. */
function parked(
  { addressId, fromBlock, toBlock }: Pick<UnreadPart, keyof AddressBlocks>,
  assetId: number,
  lowestBlock: number,
): UnreadPart {
  const blocks = { fromBlock: Math.max(fromBlock, lowestBlock), toBlock };
  return { ...blocks, addressId, assetId, reason: PARKED, awaitsRescan: true, lastError: null };
}
