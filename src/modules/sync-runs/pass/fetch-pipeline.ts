import type { Chain } from '../../chains';
import type { PassAddress } from './account-pass';
import type { HistoryPage, OpenAddress } from './history';

export interface Fetch {
  row: PassAddress;
  address: OpenAddress;
  chain: Chain;
}

export type Answer = Fetch & { page: HistoryPage };
export type Result = Fetch & ({ page: HistoryPage | null } | { error: unknown });

interface Slot {
  done: Promise<Result>;
  result?: Result;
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
  async take(): Promise<Result | undefined> {
    return this.slots.shift()?.done;
  }

  /** The pages that are already there behind `first` and can share its transaction. */
  takeAlong(first: Answer): Answer[] {
    const answers = [first];
    for (let next = this.slots[0]?.result; next && isAnswer(next); next = this.slots[0]?.result) {
      if (next.chain.id !== first.chain.id || next.chain.revision !== first.chain.revision) break;
      answers.push(next);
      this.slots.shift();
    }
    return answers;
  }

  widen(by: number): void {
    this.width = Math.min(this.width + by, this.maxWidth);
  }

  narrow(): void {
    this.width = 1;
  }
}

export function isAnswer(result: Result): result is Answer {
  return 'page' in result && result.page !== null;
}
