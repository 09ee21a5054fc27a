import { type QuorumRule, UNKNOWN_ENDPOINT, votesNeeded } from '../../domain';
import { amountDue, type BalanceAnswer, type BalanceQuestion } from './balance-checker';
import type { EndpointFailure } from './checkers';

export interface BalanceRule extends QuorumRule {
  believesWithoutState: boolean;
}

/** `believed` and `unproven` both mean that too few endpoints can tell. */
export interface BalanceVerdict {
  kind: 'borne-out' | 'denied' | 'believed' | 'unproven';
  agreeing: number[];
  contradicting: number[];
}

/** What each endpoint's balances say of the coin that is said to have arrived at one address in one block. */
export class BalanceCheck {
  /** By the endpoint's number. */
  readonly answers = new Map<number, BalanceAnswer>();
  failure: EndpointFailure | undefined;
  /** The asking was not waited for, so a denial may still be on its way. */
  isCutShort = false;
  /** The payment has waited long enough for endpoints that do not answer. */
  isOverdue = false;
  private readonly ofRemovedEndpoints: BalanceAnswer[] = [];
  private readonly cannotTell = new Set<number>();

  constructor(
    readonly question: BalanceQuestion,
    private readonly rule: BalanceRule,
  ) {}

  addKept(endpoint: number, answer: BalanceAnswer): void {
    if (endpoint === UNKNOWN_ENDPOINT) this.ofRemovedEndpoints.push(answer);
    else this.answers.set(endpoint, answer);
  }

  /**
   * Null stands for an endpoint without state. What the endpoint said before stands until it can tell again. Gives
   * whether the answer was taken.
   */
  addAnswer(endpoint: number, answer: BalanceAnswer | null): boolean {
    const canTell = answer !== null && this.agrees(answer) !== null;
    if (!canTell) this.cannotTell.add(endpoint);
    if (answer === null || (!canTell && this.answers.has(endpoint))) return false;
    this.answers.set(endpoint, answer);
    return true;
  }

  isDeniedBy(answer: BalanceAnswer): boolean {
    return this.agrees(answer) === false;
  }

  get verdict(): BalanceVerdict {
    const { rule } = this;
    const [agreeing, contradicting] = [this.endpointsThat(true), this.endpointsThat(false)];
    const sides = { agreeing, contradicting };
    const isDisputed = contradicting.length > 0;
    if (this.isCutShort && !isDisputed) return { kind: 'unproven', ...sides };
    if (agreeing.length > contradicting.length && agreeing.length >= votesNeeded(rule, isDisputed))
      return { kind: 'borne-out', ...sides };
    if (isDisputed) return { kind: 'denied', ...sides };

    if (agreeing.length === 0) {
      // A new key in a URL makes a new endpoint, which must not set a denied payment free.
      const earlier = this.ofRemovedEndpoints.map((answer) => this.agrees(answer));
      if (earlier.includes(false)) return { kind: 'denied', ...sides };
      if (earlier.includes(true) && rule.quorum === 1) return { kind: 'borne-out', ...sides };
    }
    const isBelieved = rule.believesWithoutState && this.hasAskedEnough && !this.awaitsSpare;
    return { kind: isBelieved ? 'believed' : 'unproven', ...sides };
  }

  /** Whether a quorum of endpoints has answered, if only that they cannot tell. */
  get hasAskedEnough(): boolean {
    return this.answeredCount >= this.rule.quorum;
  }

  /** An endpoint that fails may well have the state, so it is waited for before a payment is believed without one. */
  get awaitsSpare(): boolean {
    return this.rule.believesWithoutState && !this.isOverdue && this.answeredCount < this.rule.endpoints;
  }

  /** The endpoints to ask next, of `unasked`. None once two, or the quorum, have borne the inflows out. */
  nextEndpoints(unasked: number[]): number[] {
    const { kind, agreeing, contradicting } = this.verdict;
    const others = unasked.filter((endpoint) => !agreeing.includes(endpoint));
    if (contradicting.length > 0) return kind === 'borne-out' ? [] : others;
    return others.slice(0, Math.max(0, Math.max(2, this.rule.quorum) - agreeing.length));
  }

  private get answeredCount(): number {
    return new Set([...this.endpointsThat(true), ...this.cannotTell]).size;
  }

  private endpointsThat(agrees: boolean): number[] {
    return [...this.answers]
      .flatMap(([endpoint, answer]) => (this.agrees(answer) === agrees ? endpoint : []))
      .sort((a, b) => a - b);
  }

  /** Null if the answer leaves it open. */
  private agrees({ atLeast, atMost, direct }: BalanceAnswer): boolean | null {
    const due = amountDue(this.question.inflows, direct);
    if (atLeast >= due) return true;
    return atMost !== null && atMost < due ? false : null;
  }
}
