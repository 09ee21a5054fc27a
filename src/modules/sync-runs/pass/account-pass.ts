import type { RetryPolicy } from '../../../platform/config';
import { backoffMs } from '../backoff';

export const RUN_ADDRESS_STATUSES = ['PENDING', 'WAITING', 'SYNCED', 'FAILED', 'SKIPPED'] as const;
export type RunAddressStatus = (typeof RUN_ADDRESS_STATUSES)[number];

/** One address's row in a run. Times are milliseconds on the database's clock. */
export interface PassAddress {
  seq: number;
  chainId: string;
  status: RunAddressStatus;
  attempts: number;
  nextAttemptAt: number | null;
  lastError: string | null;
  /** Whether it has failed in this run, charged or not. */
  failedBefore: boolean;
  /** Whether a page was committed since it last failed. */
  progressed: boolean;
}

export interface ChainMemory {
  /** The distinct addresses that failed since the chain's last page, each as it was before it was charged. */
  streak: { seq: number; attempts: number; stubborn: boolean }[];
  /** The addresses of the last outage, which go first. */
  suspects: number[];
}

/** What a pass carries from claim to claim, besides its rows. */
export interface PassMemory {
  chains: Partial<Record<string, ChainMemory>>;
  /** A witness has answered once, so this run's streaks are known to mislead. */
  witnessAtOnce: boolean;
}

export function freshMemory(): PassMemory {
  return { chains: {}, witnessAtOnce: false };
}

export type Verdict = 'own' | 'outage' | 'ask_witnesses';

const OUTAGE_STREAK = 3;

/**
 * Decides, for one claim, which address goes next and who is to blame for a failure.
 * It changes the rows and the memory in place, and `unsaved` gives what has to be saved.
 */
export class AccountPass {
  private readonly resumed: PassAddress[] = [];
  private readonly suspects: PassAddress[];
  private readonly retries: PassAddress[];
  private readonly untried: PassAddress[];
  private readonly closedChains = new Set<string>();
  private readonly changes = new Map<number, PassAddress>();
  private spentBeforeUntried: number | undefined;

  /** `due` holds pending addresses and due retries, in order of registration. */
  constructor(
    due: PassAddress[],
    readonly memory: PassMemory,
    private readonly policy: RetryPolicy,
    private readonly random: () => number,
  ) {
    const isSuspect = ({ chainId, seq }: PassAddress): boolean => this.of(chainId).suspects.includes(seq);
    this.suspects = due.filter(isSuspect);
    this.retries = due.filter((address) => !isSuspect(address) && address.status === 'WAITING');
    this.untried = due.filter((address) => !isSuspect(address) && address.status !== 'WAITING');
  }

  /** `spent` is the share of the claim's budget that is used up. Undefined when the claim should fetch no more. */
  next(spent: number): PassAddress | undefined {
    // Untried addresses get their half even when one slow retry has overrun the other.
    const untriedHaveTurn =
      this.hasOpen(this.untried) &&
      (spent >= 0.5 || !(this.hasOpen(this.suspects) || this.hasOpen(this.retries)));
    if (untriedHaveTurn) this.spentBeforeUntried ??= spent;
    if (spent >= Math.max(1, (this.spentBeforeUntried ?? 0) + 0.5)) return undefined;

    const lines = [this.resumed, this.suspects, untriedHaveTurn ? this.untried : this.retries];
    return lines.find((line) => this.hasOpen(line))?.shift();
  }

  /** Lets an address go next again: it has more pages, or its page had to be discarded. */
  resume(address: PassAddress): void {
    this.resumed.push(address);
  }

  /** Takes no more addresses of this chain in this claim. */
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

  /** The address is done with, for better or worse. */
  settle(address: PassAddress, status: 'SYNCED' | 'FAILED' | 'SKIPPED', lastError: string | null): void {
    this.dismissCase(address);
    this.set(address, { status, nextAttemptAt: null, lastError });
  }

  /** After `ask_witnesses`, call `onWitnesses` or `dismissCase` before anything else. */
  onRetryableFailure(address: PassAddress, error: string, now: number): Verdict {
    const { streak } = this.of(address.chainId);
    const known = streak.find(({ seq }) => seq === address.seq);
    if (known) known.stubborn = true;
    else streak.push({ seq: address.seq, attempts: address.attempts, stubborn: address.failedBefore });

    if (streak.length < OUTAGE_STREAK) return this.charge(address, error, now);
    if (this.memory.witnessAtOnce || streak.every(({ stubborn }) => stubborn)) return 'ask_witnesses';
    return this.declareOutage(address.chainId, error);
  }

  onWitnesses(address: PassAddress, error: string, now: number, oneAnswered: boolean): Verdict {
    if (!oneAnswered) return this.declareOutage(address.chainId, error);
    this.memory.witnessAtOnce = true;
    this.of(address.chainId).streak = [];
    return this.charge(address, error, now);
  }

  /** Takes an address out of its chain's streak, as when the witnesses could not be heard. */
  dismissCase(address: PassAddress): void {
    const chain = this.of(address.chainId);
    chain.streak = chain.streak.filter(({ seq }) => seq !== address.seq);
  }

  /** The addresses that cannot witness for themselves. */
  accused(chainId: string): number[] {
    return this.of(chainId).streak.map(({ seq }) => seq);
  }

  unsaved(): PassAddress[] {
    return [...this.changes.values()];
  }

  markSaved(): void {
    this.changes.clear();
  }

  private charge(address: PassAddress, error: string, now: number): Verdict {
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

  private declareOutage(chainId: string, lastError: string): Verdict {
    const chain = this.of(chainId);
    const refunded = {
      chainId,
      status: 'PENDING',
      nextAttemptAt: null,
      lastError,
      failedBefore: true,
      progressed: false,
    } as const;
    for (const { seq, attempts } of chain.streak) this.changes.set(seq, { ...refunded, seq, attempts });
    chain.suspects = this.accused(chainId);
    chain.streak = [];
    this.close(chainId);
    return 'outage';
  }

  private set(address: PassAddress, fields: Partial<PassAddress>): void {
    const chain = this.of(address.chainId);
    chain.suspects = chain.suspects.filter((seq) => seq !== address.seq);
    this.changes.set(address.seq, Object.assign(address, fields));
  }

  /** Drops addresses of closed chains from the front of a line, and says whether any is left. */
  private hasOpen(line: PassAddress[]): boolean {
    while (line[0] && this.isClosed(line[0].chainId)) line.shift();
    return line.length > 0;
  }

  private of(chainId: string): ChainMemory {
    return (this.memory.chains[chainId] ??= { streak: [], suspects: [] });
  }
}

export function outageMessage(lastError: string): string {
  return `Provider unavailable: ${OUTAGE_STREAK} addresses in a row failed, the last with: ${lastError}`;
}
