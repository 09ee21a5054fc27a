import { type Asset, type Chain, enabledAssets, isFollowed } from '../../../domain';
import type { Call, ReportPosition } from '../../../providers';
import { type AddressTerms, awaitsLastPoll, takesAsset } from '../../accounts';
import type { LedgerWriter, Outcome } from '../../ledger';
import type { RunState } from '../store/run-state.repository';

/** An address that this turn may read, and how far it has come. */
export interface OpenAddress {
  seq: number;
  id: string;
  address: string;
  assetIds: AddressTerms['assetIds'];
  formerAssets: AddressTerms['formerAssets'];
  active: boolean;
  nextBlock: number | null;
  toBlock: number | null;
  /** The first block that a request named, as opposed to the address's own `fromBlock`. */
  owedFrom: number | null;
  /** Why some of the address's blocks could not be read. */
  lostBecause: string | null;
  syncedAssets: number[];
  /** By asset id. */
  positions: Partial<Record<number, ReportPosition>>;
}

export interface HistoryPage {
  address: OpenAddress;
  last: boolean;
  /** On the last page: why the address's history is not whole. */
  incompleteBecause?: string;
}

/** Where the past of a chain's addresses comes from. */
export interface History<Page extends HistoryPage = HistoryPage> {
  /** Null, with no call made, if there is nothing left to read. */
  fetch(address: OpenAddress, chain: Chain, call: Call, run: RunState): Promise<Page | null>;
  /** Stores pages of one chain, and the positions after them. */
  store(writer: LedgerWriter, run: RunState, pages: Page[]): Promise<(Outcome | null)[]>;
  /** Whether pages are so large that only one address may be fetched at a time. */
  hasLargePages?(chain: Chain): boolean;
}

/**
 * Blocks are read for removed assets too. A bridge's reports are only until the asset's last poll, since its cursor
 * would then pass reports that are left out.
 */
export function assetsOf(address: OpenAddress, chain: Chain): Asset[] {
  const isStillRead = (id: number): boolean =>
    isFollowed(chain.config)
      ? (address.formerAssets ?? []).some(({ assetId }) => assetId === id)
      : awaitsLastPoll(address, id);
  return enabledAssets(chain).filter((asset) => takesAsset(address, asset) || isStillRead(asset.id));
}

/** The address as if it had one small read left, which is enough to learn whether the provider answers. */
export function asCanary(address: OpenAddress, chain: Chain): OpenAddress {
  return {
    ...address,
    nextBlock: chain.confirmedHeight,
    toBlock: chain.confirmedHeight,
    owedFrom: null,
    syncedAssets: [],
  };
}
