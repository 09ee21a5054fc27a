import type { Chain } from '../../../domain';
import type { HistoryPage, OpenAddress } from '../history/history';
import type { PassAddress } from './account-pass';

export interface Fetch {
  row: PassAddress;
  address: OpenAddress;
  chain: Chain;
}

export type FetchedPage = Fetch & { page: HistoryPage };
type FetchResult = Fetch & ({ page: HistoryPage | null } | { error: unknown });

interface Slot {
  done: Promise<FetchResult>;
  result?: FetchResult;
}

/**
 * Fetches several addresses at once and hands their results over in the order that they were started in,
 * so that the pass decides as if it had fetched them one by one.
 */
export class FetchPipeline {
  private readonly slots: Slot[] = [];
  private width = 1;

  constructor(private readonly maxWidth: number) {}

  get isEmpty(): boolean {
    return this.slots.length === 0;
  }

  /** How many fetches to start now. They start in groups, since each group costs a few statements. */
  get room(): number {
    const free = this.width - this.slots.length;
    return free >= this.width / 4 ? free : 0;
  }

  start(fetch: Fetch, page: Promise<HistoryPage | null>): void {
    const slot: Slot = {
      done: page.then(
        (value) => (slot.result = { ...fetch, page: value }),
        (error: unknown) => (slot.result = { ...fetch, error }),
      ),
    };
    this.slots.push(slot);
  }

  /** Waits for the oldest fetch. */
  async take(): Promise<FetchResult | undefined> {
    return this.slots.shift()?.done;
  }

  /** `first`, and the pages after it that have already arrived and can share its transaction. */
  takeReadyAfter(first: FetchedPage): FetchedPage[] {
    const fetched = [first];
    for (let next = this.slots[0]?.result; next && hasPage(next); next = this.slots[0]?.result) {
      if (next.chain.id !== first.chain.id || next.chain.revision !== first.chain.revision) break;
      fetched.push(next);
      this.slots.shift();
    }
    return fetched;
  }

  widen(by: number): void {
    this.width = Math.min(this.width + by, this.maxWidth);
  }

  narrow(): void {
    this.width = 1;
  }
}

export function hasPage(result: FetchResult): result is FetchedPage {
  return 'page' in result && result.page !== null;
}
