import type { RetryPolicy } from '../../../platform/config';
import { backoffMs } from '../backoff';
import type { RunAddressStatus } from '../run';

/** One address's row in a run. Times are milliseconds on the database's clock. */
export interface PassAddress {
  seq: number;
  chainId: string;
  status: RunAddressStatus;
  attempts: number;
  nextAttemptAt: number | null;
  lastError: string | null;
  /** Whether the address has failed in this run, even if an outage took that attempt back. */
  failedBefore: boolean;
  /** Whether a page was committed since the address last failed. */
  progressed: boolean;
}

interface ChainMemory {
  /**
   * The addresses that have failed since the chain's last page. `attempts` is the count from before, which an outage
   * restores. `isRepeat` marks one that has failed more than once.
   */
  streak: { seq: number; attempts: number; isRepeat: boolean }[];
  /** The addresses of the streak that counted as the last outage. The pass tries them first. */
  failedInOutage: number[];
}

/** What a pass keeps from turn to turn, besides its rows. */
export interface PassMemory {
  chains: Partial<Record<string, ChainMemory>>;
  /** A streak has turned out to be no outage before, so from now on each is tested with canaries. */
  alwaysAskCanaries: boolean;
}

export function freshMemory(): PassMemory {
  return { chains: {}, alwaysAskCanaries: false };
}

/** Whose fault a failure is: the address's `own`, the provider's `outage`, or not known until canaries are asked. */
type Blame = 'own' | 'outage' | 'ask_canaries';

/** This many different addresses failing in a row suggests that the provider is down. */
export const OUTAGE_STREAK = 3;

/**
 * Decides, for one turn, which address goes next and who is to blame for a failure. The pass changes the rows and the
 * memory in place, and `unsaved` gives what has to be saved.
 */
export class AccountPass {
  private readonly resumed: PassAddress[] = [];
  private readonly failedInOutage: PassAddress[];
  private readonly retries: PassAddress[];
  private readonly untried: PassAddress[];
  private readonly closedChains = new Set<string>();
  private readonly changes = new Map<number, PassAddress>();
  private spentBeforeUntried: number | undefined;

  /** `due` has the pending addresses and due retries, in order of registration. */
  constructor(
    due: PassAddress[],
    readonly memory: PassMemory,
    private readonly policy: RetryPolicy,
    private readonly random: () => number,
  ) {
    const wasInOutage = ({ chainId, seq }: PassAddress): boolean =>
      this.of(chainId).failedInOutage.includes(seq);
    this.failedInOutage = due.filter(wasInOutage);
    this.retries = due.filter((address) => !wasInOutage(address) && address.status === 'WAITING');
    this.untried = due.filter((address) => !wasInOutage(address) && address.status !== 'WAITING');
  }

  /** `spent` is the share of the turn's budget that is used up. Undefined when the turn should fetch no more. */
  next(spent: number): PassAddress | undefined {
    // Retries and untried addresses get half of the budget each, even if a slow retry has used more than its half.
    const untriedHaveTurn =
      this.hasOpen(this.untried) &&
      (spent >= 0.5 || !(this.hasOpen(this.failedInOutage) || this.hasOpen(this.retries)));
    if (untriedHaveTurn) this.spentBeforeUntried ??= spent;
    if (spent >= Math.max(1, (this.spentBeforeUntried ?? 0) + 0.5)) return undefined;

    const queues = [this.resumed, this.failedInOutage, untriedHaveTurn ? this.untried : this.retries];
    return queues.find((queue) => this.hasOpen(queue))?.shift();
  }

  /** Lets an address go next again: it has more pages, or its page had to be discarded. */
  resume(address: PassAddress): void {
    this.resumed.push(address);
  }

  /** Takes no more addresses of this chain in this turn. */
  close(chainId: string): void {
    this.closedChains.add(chainId);
  }

  isClosed(chainId: string): boolean {
    return this.closedChains.has(chainId);
  }

  /** The provider answered, and the page is stored. */
  onPage(address: PassAddress): void {
    this.of(address.chainId).streak = [];
    this.set(address, { status: 'PENDING', nextAttemptAt: null, progressed: true });
  }

  /** The run has nothing more to do for this address. */
  settle(address: PassAddress, status: 'SYNCED' | 'FAILED' | 'SKIPPED', lastError: string | null): void {
    this.removeFromStreak(address);
    this.set(address, { status, nextAttemptAt: null, lastError });
  }

  /** After `ask_canaries`, call `onCanaries` or `removeFromStreak` before anything else. */
  onRetryableFailure(address: PassAddress, error: string, now: number): Blame {
    const { streak } = this.of(address.chainId);
    const known = streak.find(({ seq }) => seq === address.seq);
    if (known) known.isRepeat = true;
    else streak.push({ seq: address.seq, attempts: address.attempts, isRepeat: address.failedBefore });

    if (streak.length < OUTAGE_STREAK) return this.countAttempt(address, error, now);
    if (this.memory.alwaysAskCanaries || streak.every(({ isRepeat }) => isRepeat)) return 'ask_canaries';
    return this.declareOutage(address.chainId, error);
  }

  onCanaries(address: PassAddress, error: string, now: number, oneAnswered: boolean): Blame {
    if (!oneAnswered) return this.declareOutage(address.chainId, error);
    this.memory.alwaysAskCanaries = true;
    this.of(address.chainId).streak = [];
    return this.countAttempt(address, error, now);
  }

  /** Takes an address out of its chain's streak, as when no canary could be asked. */
  removeFromStreak(address: PassAddress): void {
    const chain = this.of(address.chainId);
    chain.streak = chain.streak.filter(({ seq }) => seq !== address.seq);
  }

  /** The addresses in the current streak of failures, which are no test of the provider. */
  failingAddresses(chainId: string): number[] {
    return this.of(chainId).streak.map(({ seq }) => seq);
  }

  unsaved(): PassAddress[] {
    return [...this.changes.values()];
  }

  markSaved(): void {
    this.changes.clear();
  }

  private countAttempt(address: PassAddress, error: string, now: number): Blame {
    const attempts = address.attempts + (address.progressed ? 0 : 1);
    const outcome: Partial<PassAddress> =
      attempts >= this.policy.maxAttempts
        ? {
            status: 'FAILED',
            nextAttemptAt: null,
            lastError: `failed ${attempts} ${attempts === 1 ? 'time' : 'times'}: ${error}`,
          }
        : {
            status: 'WAITING',
            nextAttemptAt: now + backoffMs(this.policy, attempts, this.random()),
            lastError: error,
          };
    this.set(address, { ...outcome, attempts, failedBefore: true, progressed: false });
    return 'own';
  }

  private declareOutage(chainId: string, lastError: string): Blame {
    const chain = this.of(chainId);
    const uncounted = {
      chainId,
      status: 'PENDING',
      nextAttemptAt: null,
      lastError,
      failedBefore: true,
      progressed: false,
    } as const;
    for (const { seq, attempts } of chain.streak) this.changes.set(seq, { ...uncounted, seq, attempts });
    chain.failedInOutage = this.failingAddresses(chainId);
    chain.streak = [];
    this.close(chainId);
    return 'outage';
  }

  private set(address: PassAddress, fields: Partial<PassAddress>): void {
    const chain = this.of(address.chainId);
    chain.failedInOutage = chain.failedInOutage.filter((seq) => seq !== address.seq);
    this.changes.set(address.seq, Object.assign(address, fields));
  }

  /** Drops addresses of closed chains from the front of a queue, and says whether any is left. */
  private hasOpen(queue: PassAddress[]): boolean {
    while (queue[0] && this.isClosed(queue[0].chainId)) queue.shift();
    return queue.length > 0;
  }

  private of(chainId: string): ChainMemory {
    return (this.memory.chains[chainId] ??= { streak: [], failedInOutage: [] });
  }
}

export function outageMessage(lastError: string): string {
  return `Provider unavailable: ${OUTAGE_STREAK} addresses in a row failed, the last with: ${lastError}`;
}
