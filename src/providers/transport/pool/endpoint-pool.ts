import type { Call } from '../../call';
import { ForkError, InconsistentError, ProviderError } from '../../provider-error';
import { Patience } from '../patience';
import { errorToReport, type Failures } from './error-to-report';
import { type Head, headFault, USUAL_LEAD } from './head-check';
import { type LastCall, Member, type Node, type Work } from './member';
import { type Purpose, SecondOpinion } from './second-opinion';

/** For one endpoint: its head, or why it cannot be used. */
export type ProbeResult = number | ProviderError;

/** Endpoints that are probed at the same moment differ by a block or two for no bad reason. */
const LAG_TOLERANCE = 2;

/**
 * A chain's endpoints in order of preference. Each piece of work stays on one, and moves to the next if it fails.
 * An endpoint's number is its place in the chain's `rpc` list, from 1.
 */
export class EndpointPool<N extends Node> {
  private readonly members: Member<N>[];
  private readonly opinions: SecondOpinion<N>[];
  private previousBestHead = 0;
  private checkedHead = -Infinity;

  constructor(nodes: N[]) {
    this.members = nodes.map((node, index) => new Member(node, index + 1));
    this.opinions = this.members.map((member) => new SecondOpinion(member));
  }

  get size(): number {
    return this.members.length;
  }

  get isProbeOutdated(): boolean {
    return this.members.some(({ contradictsProbe }) => contradictsProbe);
  }

  /** Leaves out endpoints that have not been called. */
  lastCalls(): LastCall[] {
    return this.members.flatMap(({ lastCall }) => lastCall ?? []);
  }

  /** The node that would be tried first now. */
  get preferred(): N {
    return (this.ranked()[0] as Member<N>).node;
  }

  /** A throttle moves the work on at once if another endpoint is ready for it, and is waited out if none is. */
  async use<T>(call: Call, work: Work<N, T>, startAt?: number): Promise<T> {
    const failures: Failures<N> = new Map();
    const ranked = this.ranked().sort((a, b) => Number(b.number === startAt) - Number(a.number === startAt));
    for (const [index, member] of ranked.entries()) {
      const patience = ranked.slice(index + 1).some(({ isReady }) => isReady) ? undefined : member.patience;
      const attempt = (): Promise<T | ProviderError> => member.attempt(call, 'fitness', work);
      const result = await (patience?.during(attempt) ?? attempt());
      if (!(result instanceof ProviderError)) return result;
      failures.set(member, result);
    }
    // The others have failed after all, so go back to those that were left at their first throttle.
    for (const [member, error] of failures) {
      if (!Patience.ofUnwaitedThrottle(error)) continue;
      const result = await member.runPatiently(call, 'fitness', work);
      if (!(result instanceof ProviderError)) return result;
      failures.set(member, result);
    }
    throw errorToReport(failures);
  }

  /** Like `use`, for a second read of what the endpoint `first` has read. Goes back to `first` only if no other answers. */
  async useAnother<T>(first: number | undefined, call: Call, work: Work<N, T>): Promise<T> {
    const others = first === undefined ? [] : this.available('read').filter((endpoint) => endpoint !== first);
    let onAnotherFork = 0;
    for (const endpoint of others) {
      const opinion = this.opinionOf(endpoint);
      const { isUnfit, lagging } = opinion.member;
      if (isUnfit) continue;
      const result = await opinion.ask('read', call, work);
      if (!(result instanceof ProviderError)) return result;
      if (result instanceof ForkError && !lagging && ++onAnotherFork > this.size / 2) {
        // The next head then comes from the majority, and the follower leaves this fork.
        this.members.find(({ number }) => number === first)?.demote();
        throw result;
      }
    }
    return this.use(call, work);
  }

  useAll<T>(call: Call, work: Work<N, T>): Promise<(T | ProviderError)[]> {
    return Promise.all(this.members.map((member) => member.attempt(call, 'fitness', work)));
  }

  /** The endpoints that are worth consulting now, best first. */
  available(purpose: Purpose = 'question'): number[] {
    return this.ranked()
      .map(({ number }) => number)
      .filter((endpoint) => this.opinionOf(endpoint).isWorthAsking(purpose));
  }

  /** Asks one endpoint, and waits only a few seconds for one that is down. `work` throws `BehindError` if it lags. */
  consult<T>(
    endpoint: number,
    call: Call,
    work: Work<N, T>,
    purpose: Purpose = 'question',
  ): Promise<T | ProviderError> {
    return this.size === 1
      ? this.insist(endpoint, call, work)
      : this.opinionOf(endpoint).ask(purpose, call, work);
  }

  /** Asks one endpoint whose answer cannot be done without, and so waits its throttles out. */
  insist<T>(endpoint: number, call: Call, work: Work<N, T>): Promise<T | ProviderError> {
    return this.opinionOf(endpoint).member.runPatiently(call, 'network', work);
  }

  /** Puts an endpoint that a majority has contradicted behind all others, for an hour. */
  demote(endpoint: number): void {
    this.opinionOf(endpoint).member.demote();
  }

  /** Throws if the other endpoints contradict this one's head. They are asked only when it has risen far. */
  async checkHead(endpoint: number, height: number, scannedHeight: number | null, call: Call): Promise<void> {
    this.opinionOf(endpoint).member.noteCall(null, height);
    if (height <= Math.min(this.checkedHead, scannedHeight ?? -Infinity) + USUAL_LEAD) return;
    const others = this.available().filter((other) => other !== endpoint);
    const heads = await Promise.all(others.map((other) => this.consult(other, call, headOf)));
    // Ignore endpoints that are well below our own cursor.
    const inStep = heads.filter(isHead).filter((head) => head.height >= (scannedHeight ?? 0) - USUAL_LEAD);
    const fault = headFault(height, inStep, Date.now());
    if (fault) throw fault;
    this.checkedHead = height;
  }

  /** Throws unless more endpoints have left a block than still have it. Endpoints that lag are not asked, since they may be stuck. */
  async checkReorg(call: Call, hasBlock: Work<N, boolean>): Promise<void> {
    if (this.size === 1) return;
    const endpoints = this.available().filter((endpoint) => !this.opinionOf(endpoint).member.lagging);
    const answers = await Promise.all(endpoints.map((endpoint) => this.consult(endpoint, call, hasBlock)));
    const left = endpoints.filter((_endpoint, index) => answers[index] === false);
    const staying = answers.filter((answer) => answer === true).length;
    if (staying === 0 || left.length > staying) return;
    // Not demoted, since they may just be the first to know. The next head comes from one that has the block.
    for (const endpoint of left) this.opinionOf(endpoint).member.avoid();
    throw new InconsistentError('Provider has replaced confirmed blocks that another endpoint still has.');
  }

  /** Asks every endpoint for its head, and ranks them by the answers. `ping` must check the network too. */
  async probe(call: Call, ping: Work<N, number>): Promise<ProbeResult[]> {
    // Ping first, with the probe's short timeout, to notice a hang. Then verify, which can be slow, with the usual one.
    const results = await Promise.all(
      this.opinions.map(async (opinion) => {
        const head = await opinion.member.attempt(call, 'nothing', ping);
        if (head instanceof ProviderError) return head;
        opinion.cameBack();
        return opinion.member.attempt({ signal: call.signal, priority: 'head' }, 'fitness', () =>
          Promise.resolve(head),
        );
      }),
    );
    await this.refuseFalseHead(results, call);

    const bestHead = Math.max(0, ...results.filter((result) => typeof result === 'number'));
    const lowestAcceptable = Math.max(bestHead - LAG_TOLERANCE, Math.min(bestHead, this.previousBestHead));
    this.previousBestHead = bestHead;
    for (const [index, member] of this.members.entries()) {
      const result = results[index] as ProbeResult;
      if (typeof result === 'number') member.noteCall(null, result);
      else member.noteCall(result);
      member.contradictsProbe = false;
      member.failedProbe = typeof result !== 'number';
      member.lagging = typeof result === 'number' && result < lowestAcceptable;
    }
    return results;
  }

  /** Left among the results, a false head would make every true one look as if it lagged. */
  private async refuseFalseHead(results: ProbeResult[], call: Call): Promise<void> {
    const [best, next] = results
      .flatMap((height, index) => (typeof height === 'number' ? { height, index } : []))
      .sort((a, b) => b.height - a.height);
    if (!best || !next || best.height <= next.height + USUAL_LEAD) return;
    const head = await this.opinionOf(next.index + 1).member.attempt(call, 'nothing', headOf);
    results[best.index] = headFault(best.height, [head].filter(isHead), Date.now()) ?? best.height;
  }

  private ranked(): Member<N>[] {
    return this.members.toSorted((a, b) => a.penalty - b.penalty);
  }

  private opinionOf(endpoint: number): SecondOpinion<N> {
    const opinion = this.opinions[endpoint - 1];
    if (!opinion) throw new Error(`There is no endpoint ${endpoint}.`);
    return opinion;
  }
}

async function headOf(node: Node, call: Call): Promise<Head | undefined> {
  return node.head?.(call);
}

function isHead(answer: Head | ProviderError | undefined): answer is Head {
  return answer !== undefined && !(answer instanceof ProviderError);
}
