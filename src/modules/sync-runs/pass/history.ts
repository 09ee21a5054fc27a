import { type Asset, type Chain, enabledAssets } from '../../chains';
import type { Transaction } from '../../../platform/database';
import type { Call, ReportPosition } from '../../../providers';
import type { Outcome } from '../../ledger';

/** An address that this claim may read, and how far it has come. */
export interface OpenAddress {
  seq: number;
  id: string;
  address: string;
  assetId: number | null;
  active: boolean;
  nextBlock: number | null;
  toBlock: number | null;
  /** The first block that a request named, as opposed to the address's own `fromBlock`. */
  owedFrom: number | null;
  /** The provider had nothing before this block. */
  lostBefore: number | null;
  syncedAssets: number[];
  /** By asset id. */
  positions: Partial<Record<number, ReportPosition>>;
}

export interface HistoryPage {
  address: OpenAddress;
  last: boolean;
  /** On the last page: why the address's history is not whole. */
  shortfall?: string;
}

/** Where the past of a chain's addresses comes from. */
export interface History<Page extends HistoryPage = HistoryPage> {
  /** Null, with no call made, if there is nothing left to read. */
  fetch(address: OpenAddress, chain: Chain, call: Call): Promise<Page | null>;
  /** Stores pages of one locked chain, and the positions after them. */
  store(tx: Transaction, runId: string, chain: Chain, pages: Page[]): Promise<(Outcome | null)[]>;
}

export function assetsOf({ assetId }: OpenAddress, chain: Chain): Asset[] {
  return enabledAssets(chain).filter((asset) => (assetId ?? asset.id) === asset.id);
}

/** The address with one small read left, whatever it has done, to learn whether the provider answers. */
export function asWitness(address: OpenAddress, chain: Chain): OpenAddress {
  return { ...address, nextBlock: chain.confirmedHeight, toBlock: chain.confirmedHeight, syncedAssets: [] };
}

/** An EVM chain's coin is read from full blocks and traces, which are too large to hold for many addresses at once. */
export function readsWholeBlocks(chain: Chain): boolean {
  return enabledAssets(chain).some((asset) => asset.native && asset.contract === null);
}
