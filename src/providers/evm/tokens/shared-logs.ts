import { LRUCache } from 'lru-cache';
import type { Log } from '../node/log';
import type { Header } from '../node/wire';

const MAX_LOGS = 50_000;
const MAX_PAGES = 1000;
/** Short, so that a sync which is asked for after a node was mended gets a new answer. */
const KEPT_MS = 30_000;

/** All Transfer logs of some contracts, up to the block `end`. */
export interface SharedPage {
  end: Header;
  logs: Log[];
}

/**
 * Keeps checked pages of unfiltered logs briefly, so that an account pass need not fetch them for each address. A page
 * serves only reads of the endpoint that gave it, or that endpoint could end up verifying its own logs.
 */
export class SharedLogs {
  private readonly pages = new LRUCache<string, SharedPage>({
    max: MAX_PAGES,
    maxSize: MAX_LOGS,
    sizeCalculation: ({ logs }) => logs.length + 1,
    ttl: KEPT_MS,
  });

  find(endpoint: number, from: number, contracts: string[]): SharedPage | undefined {
    return this.pages.get([endpoint, from, ...contracts].join());
  }

  /** Keeps the logs that these contracts emitted. */
  keep(endpoint: number, from: number, contracts: string[], { end, logs }: SharedPage): void {
    if (contracts.length === 0) return;
    const ofContracts = logs.filter(({ address }) => contracts.includes(address));
    this.pages.set([endpoint, from, ...contracts].join(), { end, logs: ofContracts });
  }
}
