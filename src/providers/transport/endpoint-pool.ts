import type { Call, ProbeResult } from '../adapter';
import {
  HeldOffError,
  InconsistentError,
  MisconfiguredError,
  orProviderError,
  ProviderError,
  PrunedError,
} from '../provider-error';
import { Patience } from './patience';

/** A family's client for one endpoint. */
export interface Node {
  /** Throws unless it is the configured network, and fit to read. */
  verify(call: Call): Promise<void>;
}

interface Member<N> {
  node: N;
  verified: boolean;
  /** After a failure it is tried last, until this time. */
  avoidUntil: number;
  /** After a Retry-After it is not called at all, until this time. */
  heldUntil: number;
  lagging: boolean;
  failedProbe: boolean;
  /** Known from its first throttle. */
  patience?: Patience;
}

type Failures<N> = Map<Member<N>, ProviderError>;

const AVOID_FOR_MS = 10_000;
/** Endpoints that are probed at the same moment differ by a block or two for no bad reason. */
const LAG_TOLERANCE = 2;

/** A chain's endpoints in order of preference. Each piece of work stays on one, and moves to the next if it fails. */
export class EndpointPool<N extends Node> {
  private readonly members: Member<N>[];
  private previousBestHead = 0;

  constructor(nodes: N[]) {
    this.members = nodes.map((node) => ({
      node,
      verified: false,
      avoidUntil: 0,
      heldUntil: 0,
      lagging: false,
      failedProbe: false,
    }));
  }

  /** A throttle moves the work on at once if another endpoint is ready for it, and is waited out if none is. */
  async use<T>(call: Call, work: (node: N) => Promise<T>): Promise<T> {
    const failures: Failures<N> = new Map();
    const ranked = this.ranked();
    for (const [index, member] of ranked.entries()) {
      const patience = ranked.slice(index + 1).some(isReady) ? undefined : member.patience;
      const attempt = (): Promise<T | ProviderError> => this.attempt(member, call, work);
      const result = await (patience?.during(attempt) ?? attempt());
      if (!(result instanceof ProviderError)) return result;
      failures.set(member, result);
    }
    // The others have failed after all, so go back to those that were left at their first throttle.
    for (const [member, error] of failures) {
      const patience = Patience.sparedBy(error);
      if (!patience) continue;
      const result = await patience.during(() => this.run(member, call, work));
      if (!(result instanceof ProviderError)) return result;
      failures.set(member, result);
    }
    throw errorToReport(failures);
  }

  /** Runs `work` on every endpoint at once. */
  useAll<T>(call: Call, work: (node: N) => Promise<T>): Promise<(T | ProviderError)[]> {
    return Promise.all(this.members.map((member) => this.attempt(member, call, work)));
  }

  /** Asks every endpoint for its head, and ranks them by the answers. `ping` must check the network too. */
  async probe(call: Call, ping: (node: N) => Promise<number>): Promise<ProbeResult[]> {
    // Ping first, with the probe's short timeout, to notice a hang. Then verify, which can be slow, with the usual one.
    const results = await Promise.all(
      this.members.map(async (member) => {
        const head = await this.attempt(member, null, ping);
        if (head instanceof ProviderError) return head;
        return this.attempt(member, { signal: call.signal, urgent: true }, () => Promise.resolve(head));
      }),
    );
    const bestHead = Math.max(0, ...results.filter((result) => typeof result === 'number'));
    const lowestAcceptable = Math.max(bestHead - LAG_TOLERANCE, Math.min(bestHead, this.previousBestHead));
    this.previousBestHead = bestHead;
    for (const [index, member] of this.members.entries()) {
      const result = results[index];
      member.failedProbe = typeof result !== 'number';
      member.lagging = typeof result === 'number' && result < lowestAcceptable;
    }
    return results;
  }

  private ranked(): Member<N>[] {
    const penalty = ({ failedProbe, avoidUntil, lagging }: Member<N>): number =>
      4 * Number(failedProbe) + 2 * Number(avoidUntil > Date.now()) + Number(lagging);
    return this.members.toSorted((a, b) => penalty(a) - penalty(b));
  }

  /** Runs `work` on one endpoint, unless that has asked us to wait. */
  private async attempt<T>(
    member: Member<N>,
    verifying: Call | null,
    work: (node: N) => Promise<T>,
  ): Promise<T | ProviderError> {
    if (member.heldUntil > Date.now()) return new HeldOffError(member.heldUntil - Date.now());
    return this.run(member, verifying, work);
  }

  /** With `verifying`, an endpoint that is not verified yet is checked first. */
  private async run<T>(
    member: Member<N>,
    verifying: Call | null,
    work: (node: N) => Promise<T>,
  ): Promise<T | ProviderError> {
    const verifyAndWork = async (): Promise<T> => {
      if (verifying && !member.verified) {
        await member.node.verify(verifying);
        member.verified = true;
      }
      return work(member.node);
    };
    const result = await orProviderError(verifyAndWork());
    if (result instanceof ProviderError && !(result instanceof PrunedError)) {
      member.patience ??= Patience.sparedBy(result);
      member.avoidUntil = Date.now() + AVOID_FOR_MS;
      if (result.retryAfterMs !== undefined) member.heldUntil = Date.now() + result.retryAfterMs;
      // After an outage the URL may lead to another node, so verify it again.
      if (result.kind !== 'throttled' && !(result instanceof InconsistentError)) member.verified = false;
    }
    return result;
  }
}

function isReady({ failedProbe, avoidUntil, heldUntil }: Member<unknown>): boolean {
  return !failedProbe && Math.max(avoidUntil, heldUntil) <= Date.now();
}

/** Callers give blocks up on a `PrunedError`, so it is reported only if no endpoint might still have them. */
function errorToReport<N>(failures: Failures<N>): ProviderError {
  const pruned = [...failures.values()].filter((error) => error instanceof PrunedError);
  const others = [...failures].filter(([, error]) => !(error instanceof PrunedError));
  if (others.length === 0) return soonestToPass(pruned);
  // Prefer the error of an endpoint that passes its probes: the others are known to be down.
  const ofHealthy = others.filter(([member]) => !member.failedProbe);
  const error = soonestToPass((ofHealthy.length > 0 ? ofHealthy : others).map(([, each]) => each));
  if (ofHealthy.length > 0 || pruned.length === 0) return error;
  const { message } = soonestToPass(pruned);
  return new ProviderError('retryable', `${message} Another endpoint may, but is down: ${error.message}`);
}

/** Of the endpoints' failures, the one after which a retry is likely to succeed soonest. */
function soonestToPass(errors: ProviderError[]): ProviderError {
  const order = (error: ProviderError): [number, number] => {
    if (error instanceof MisconfiguredError) return [4, 0];
    if (error instanceof PrunedError) return [3, error.oldestHeight];
    if (error.kind === 'throttled') return [1, error.retryAfterMs ?? 0];
    return [error.kind === 'retryable' ? 0 : 2, 0];
  };
  return errors.reduce((best, error) => {
    const [a, b] = [order(error), order(best)];
    return (a[0] - b[0] || a[1] - b[1]) < 0 ? error : best;
  });
}
