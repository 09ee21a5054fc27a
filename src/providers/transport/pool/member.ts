import type { Call } from '../../call';
import {
  PausedError,
  InconsistentError,
  MisconfiguredError,
  orProviderError,
  ProviderError,
  PrunedError,
} from '../../provider-error';
import { Patience } from '../patience';
import { WAITS_MS } from '../waits';
import type { Head } from './head-check';

/** A family's client for one endpoint. */
export interface Node {
  /** Throws unless the endpoint is on the configured network, and fit to read. Checks the network first. */
  verify(call: Call): Promise<void>;
  /** The newest block, in one cheap call. Required of a `FollowedNode`. A bridge has no head. */
  head?(call: Call): Promise<Head>;
}

/** `endpoint` is the node's place in the chain's `rpc` list, from 1. Make every call with this `call`. */
export type Work<N, T> = (node: N, call: Call, endpoint: number) => Promise<T>;

/** What a node must have shown before it is given work. One that only checks others need not be fit to read. */
type Precondition = 'nothing' | 'network' | 'fitness';

/** How the last call to an endpoint went. Times are those of `performance.now`. */
export interface LastCall {
  endpoint: number;
  error: string | null;
  atMs: number;
  /** The last head that the endpoint has told, in this call or an earlier one. */
  head: { height: number; atMs: number } | undefined;
}

const DEMOTE_FOR_MS = 60 * 60_000;

/** One endpoint of a pool, and what this process has learned of how it behaves. */
export class Member<N extends Node> {
  lagging = false;
  failedProbe = false;
  /** Work has failed since a probe that passed, or has succeeded since one that failed. */
  contradictsProbe = false;
  /** Known from its first throttle. */
  patience: Patience | undefined;
  lastCall: LastCall | undefined;
  private verified: 'no' | 'fit' | 'unfit' = 'no';
  /** After a failure the endpoint is tried late, until this time. */
  private avoidUntil = 0;
  /** After a Retry-After the endpoint is not called at all, until this time. */
  private pausedUntil = 0;
  private demotedUntil = 0;

  constructor(
    readonly node: N,
    readonly number: number,
  ) {}

  /** The endpoint with the lowest is tried first. */
  get penalty(): number {
    const now = Date.now();
    const faults = [this.demotedUntil > now, this.failedProbe, this.avoidUntil > now, this.lagging];
    return faults.reduce((penalty, fault) => 2 * penalty + Number(fault), 0);
  }

  get isReady(): boolean {
    return !this.failedProbe && Math.max(this.avoidUntil, this.pausedUntil) <= Date.now();
  }

  get isUnfit(): boolean {
    return this.verified === 'unfit';
  }

  avoid(): void {
    this.avoidUntil = Date.now() + WAITS_MS.avoid;
  }

  demote(): void {
    this.demotedUntil = Date.now() + DEMOTE_FOR_MS;
  }

  noteCall(error: ProviderError | null, headHeight?: number): void {
    const atMs = performance.now();
    const head = headHeight === undefined ? this.lastCall?.head : { height: headHeight, atMs };
    this.lastCall = { endpoint: this.number, error: error?.message ?? null, atMs, head };
  }

  /** Runs `work`, unless the endpoint has asked us to wait. */
  async attempt<T>(call: Call, needs: Precondition, work: Work<N, T>): Promise<T | ProviderError> {
    if (this.pausedUntil > Date.now()) return new PausedError(this.pausedUntil - Date.now());
    return this.run(call, needs, work);
  }

  /** Runs `work`, and waits its throttles out. */
  async runPatiently<T>(call: Call, needs: Precondition, work: Work<N, T>): Promise<T | ProviderError> {
    const run = (): Promise<T | ProviderError> => this.run(call, needs, work);
    if (this.patience) return this.patience.during(run);
    const result = await run();
    return result instanceof ProviderError
      ? (Patience.ofUnwaitedThrottle(result)?.during(run) ?? result)
      : result;
  }

  private async run<T>(call: Call, needs: Precondition, work: Work<N, T>): Promise<T | ProviderError> {
    const result = await orProviderError(
      this.verify(call, needs).then(() => work(this.node, call, this.number)),
    );
    if (result instanceof ProviderError && !(result instanceof PrunedError)) this.noteFailure(result);
    else if (needs === 'fitness') this.contradictsProbe ||= this.failedProbe;
    // An unfit endpoint stays down though it answers. One that lags or meets a reorg has still answered.
    if (result instanceof ProviderError && !isAnswer(result)) this.noteCall(result);
    else if (this.verified === 'fit') this.noteCall(null);
    return result;
  }

  private async verify(call: Call, needs: Precondition): Promise<void> {
    if (needs === 'nothing' || this.verified === 'fit' || (needs === 'network' && this.isUnfit)) return;
    try {
      await this.node.verify(call);
      this.verified = 'fit';
    } catch (error) {
      if (needs === 'fitness' || !isUnfitness(error)) throw error;
      this.verified = 'unfit';
    }
  }

  private noteFailure(error: ProviderError): void {
    this.patience ??= Patience.ofUnwaitedThrottle(error);
    this.avoid();
    this.contradictsProbe ||= error.kind !== 'throttled' && !this.failedProbe && !this.lagging;
    if (error.retryAfterMs !== undefined) this.pausedUntil = Date.now() + error.retryAfterMs;
    // After an outage the URL may lead to another node, so verify it again.
    if (error.kind !== 'throttled' && !(error instanceof InconsistentError))
      this.verified = isUnfitness(error) ? 'unfit' : 'no';
  }
}

function isAnswer(error: ProviderError): boolean {
  return error instanceof PrunedError || error instanceof InconsistentError;
}

function isUnfitness(error: unknown): boolean {
  return error instanceof MisconfiguredError && error.reason === 'unfit';
}
