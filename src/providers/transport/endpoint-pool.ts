import type { Call, ProbeResult } from '../adapter';
import {
  HeldOffError,
  InconsistentError,
  MisconfiguredError,
  orProviderError,
  ProviderError,
  PrunedError,
} from '../provider-error';

export interface Node {
  /** Throws unless it is the configured network, and fit to read. */
  verify(call: Call): Promise<void>;
}

interface Member<N> {
  node: N;
  verified: boolean;
  /** It goes last until then. */
  avoidUntil: number;
  /** It is not called until then. */
  heldUntil: number;
  lagging: boolean;
  failedProbe: boolean;
}

const AVOID_FOR_MS = 10_000;
/** Endpoints that are probed at the same moment differ by a block or two for no bad reason. */
const LAG_TOLERANCE = 2;

/** A chain's endpoints in order of preference. Each piece of work stays on one, and moves to the next if it fails. */
export class EndpointPool<N extends Node> {
  private readonly members: Member<N>[];
  private bestHeadBefore = 0;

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

  async use<T>(call: Call, work: (node: N) => Promise<T>): Promise<T> {
    const failures: { member: Member<N>; error: ProviderError }[] = [];
    for (const member of this.ranked()) {
      const result = await this.attempt(member, call, work);
      if (!(result instanceof ProviderError)) return result;
      failures.push({ member, error: result });
    }
    // An endpoint that is known to be down has no say in why the work failed.
    const telling = failures.filter(({ member }) => !member.failedProbe);
    throw mostHopeful((telling.length > 0 ? telling : failures).map(({ error }) => error));
  }

  /** Runs `work` on every endpoint at once. */
  useAll<T>(call: Call, work: (node: N) => Promise<T>): Promise<(T | ProviderError)[]> {
    return Promise.all(this.members.map((member) => this.attempt(member, call, work)));
  }

  /** Asks every endpoint for its head, and ranks them by the answers. `ping` must check the network too. */
  async probe(call: Call, ping: (node: N) => Promise<number>): Promise<ProbeResult[]> {
    // A full check can be slow, so only the ping is held to a probe's short timeout. It goes first, to notice a hang.
    const results = await Promise.all(
      this.members.map(async (member) => {
        const head = await this.attempt(member, null, ping);
        if (head instanceof ProviderError) return head;
        return this.attempt(member, { signal: call.signal, urgent: true }, () => Promise.resolve(head));
      }),
    );
    const bestHead = Math.max(0, ...results.filter((result) => typeof result === 'number'));
    const leastHead = Math.max(bestHead - LAG_TOLERANCE, Math.min(bestHead, this.bestHeadBefore));
    this.bestHeadBefore = bestHead;
    for (const [index, member] of this.members.entries()) {
      const result = results[index];
      member.failedProbe = typeof result !== 'number';
      member.lagging = typeof result === 'number' && result < leastHead;
    }
    return results;
  }

  private ranked(): Member<N>[] {
    const penalty = ({ failedProbe, avoidUntil, lagging }: Member<N>): number =>
      4 * Number(failedProbe) + 2 * Number(avoidUntil > Date.now()) + Number(lagging);
    return this.members.toSorted((a, b) => penalty(a) - penalty(b));
  }

  private async attempt<T>(
    member: Member<N>,
    verifying: Call | null,
    work: (node: N) => Promise<T>,
  ): Promise<T | ProviderError> {
    if (member.heldUntil > Date.now()) return new HeldOffError(member.heldUntil - Date.now());
    const verifyAndWork = async (): Promise<T> => {
      if (verifying && !member.verified) {
        await member.node.verify(verifying);
        member.verified = true;
      }
      return work(member.node);
    };
    const result = await orProviderError(verifyAndWork());
    if (result instanceof ProviderError && !(result instanceof PrunedError)) {
      member.avoidUntil = Date.now() + AVOID_FOR_MS;
      if (result.retryAfterMs !== undefined) member.heldUntil = Date.now() + result.retryAfterMs;
      // What comes back at the same URL may be another node.
      if (result.kind !== 'throttled' && !(result instanceof InconsistentError)) member.verified = false;
    }
    return result;
  }
}

/** Of the endpoints' failures, the one that promises success soonest. */
function mostHopeful(errors: ProviderError[]): ProviderError {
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
