import { z } from 'zod';
import { type ChainConfig, wordForBlocks } from '../../domain';
import type { Call } from '../call';
import type { FollowedNode } from '../pooled-adapter';
import {
  InconsistentError,
  MisconfiguredError,
  parseAnswer,
  ProviderTimeoutError,
  PrunedError,
  RefusalError,
} from '../provider-error';
import type { JsonRpc } from '../transport/json-rpc';
import type { Head } from '../transport/pool/head-check';
import { ClassicAssets } from './contract-events/classic-assets';
import { ClassicEvents } from './contract-events/classic-events';
import type { EventFilter } from './contract-events/event-filters';
import { type EventsPage, eventsSchema, type EventsStart, ledgerNumber } from './contract-events/events-page';
import { LedgerWindow } from './ledger-window';
import { TokenDecimals } from './token-decimals';

/** The most that a node with default settings puts in a page, and how many we usually ask for. */
export const MAX_EVENTS = 10_000;
const USUAL_EVENTS = 4000;
const RECENT_LEDGERS = 1000;
const RECHECK_CLASSIC_EVENTS_MS = 10 * 60_000;

const headSchema = z.object({ latestLedger: ledgerNumber, latestLedgerCloseTime: ledgerNumber.nullish() });
const healthSchema = z.object({ latestLedger: ledgerNumber, oldestLedger: ledgerNumber });

export class StellarNode implements FollowedNode {
  readonly window = new LedgerWindow();
  readonly passphrase: string;
  readonly classicAssets: ClassicAssets;
  readonly classicEvents: ClassicEvents;
  readonly decimals: TokenDecimals;
  /** Lowered if the node says that it allows less. */
  private maxLimit = MAX_EVENTS;
  private classicEventsSeenAt = 0;
  private recentLedgers = RECENT_LEDGERS;

  constructor(
    readonly rpc: JsonRpc,
    private readonly chain: ChainConfig,
  ) {
    this.passphrase = String(chain.network);
    this.classicAssets = new ClassicAssets(this.passphrase);
    this.classicEvents = new ClassicEvents(this, this.passphrase);
    this.decimals = new TokenDecimals(rpc, this.passphrase);
  }

  async verify(call: Call): Promise<void> {
    await this.ping(call);
    await this.decimals.assert(this.chain.assets, call);
  }

  tryBatch(calls: number, call: Call): Promise<number> {
    return this.rpc.tryBatch({ method: 'getHealth' }, calls, call);
  }

  async ping(call: Call): Promise<number> {
    const network = await this.rpc.call({ method: 'getNetwork' }, call);
    const { passphrase } = parseAnswer(z.object({ passphrase: z.string() }), network, 'network');
    if (passphrase !== this.passphrase) {
      throw new MisconfiguredError(
        'wrong_network',
        'Provider is on the wrong network: its passphrase is not the configured one.',
      );
    }
    const { latestLedger, oldestLedger } = await this.health(call);
    if (Date.now() - this.classicEventsSeenAt >= RECHECK_CLASSIC_EVENTS_MS)
      await this.checkClassicEvents(Math.min(oldestLedger + 2, latestLedger), latestLedger, call);
    return latestLedger;
  }

  /** `getHealth` gives no time, and the answer for any transaction does. */
  async head(call: Call): Promise<Head> {
    const answer = await this.rpc.call({ method: 'getTransaction', params: { hash: '0'.repeat(64) } }, call);
    const { latestLedger, latestLedgerCloseTime } = parseAnswer(headSchema, answer, 'latest ledger');
    return { height: latestLedger, timeMs: latestLedgerCloseTime ? latestLedgerCloseTime * 1000 : null };
  }

  async health(call: Call): Promise<{ latestLedger: number; oldestLedger: number }> {
    return parseAnswer(healthSchema, await this.rpc.call({ method: 'getHealth' }, call), 'health');
  }

  /** Throws unless the node keeps the ledger that the page starts in, so an empty page means that there is nothing. */
  async events(
    start: EventsStart,
    filters: EventFilter[],
    call: Call,
    wanted = USUAL_EVENTS,
  ): Promise<EventsPage> {
    const limit = Math.min(wanted, this.maxLimit);
    const ledger = 'cursor' in start ? start.ledger : start.startLedger;
    const params =
      'cursor' in start
        ? { filters, pagination: { cursor: start.cursor, limit } }
        : { ...start, filters, pagination: { limit } };
    const [answer] = await this.rpc.callEach([{ method: 'getEvents', params }], call);
    if (!(answer instanceof RefusalError)) {
      const page = parseAnswer(eventsSchema, answer, 'events');
      const claimed = page.oldestLedger ?? (await this.health(call)).oldestLedger;
      // A node that shows an event keeps its ledger, whatever it claims.
      this.assertKeeps(ledger, Math.min(claimed, page.events[0]?.ledger ?? Infinity), page.latestLedger);
      return page;
    }
    const allowed = Number(answer.says(/limit must not exceed (\d+)/)?.[1]);
    if (allowed > 0 && allowed < limit) return this.events(start, filters, call, (this.maxLimit = allowed));

    // The message is the same for a ledger that is too old and one that is too new, so compare the numbers.
    const [, oldest, latest] = answer.says(/ledger range: (\d+) - (\d+)/)?.map(Number) ?? [];
    if (oldest !== undefined && latest !== undefined) this.assertKeeps(ledger, oldest, latest);
    throw answer;
  }

  private assertKeeps(ledger: number, oldest: number, latest: number): void {
    // A `PrunedError` makes callers skip ledgers, so first rule out a range that cannot be true.
    if (ledger > latest || oldest > latest) throw new InconsistentError(`Provider lacks ledger ${ledger}.`);
    if (ledger < oldest) throw new PrunedError(oldest, wordForBlocks(this.chain));
  }

  private async checkClassicEvents(oldest: number, latest: number, call: Call): Promise<void> {
    const from = Math.max(latest - this.recentLedgers, oldest);
    const areEmitted = await this.classicEvents.areEmitted(from, latest, call).catch((error: unknown) => {
      // A pruned ledger here says nothing about the ledgers that the caller wants.
      if (error instanceof PrunedError) throw new InconsistentError(`Provider lacks ledger ${from}.`);
      if (error instanceof RefusalError || error instanceof ProviderTimeoutError)
        this.recentLedgers = Math.ceil(this.recentLedgers / 2);
      throw error;
    });
    if (areEmitted === false) {
      this.recentLedgers = RECENT_LEDGERS;
      throw new MisconfiguredError(
        'unfit',
        'Provider emits no events for classic payments. Its node needs EMIT_CLASSIC_EVENTS=true.',
      );
    }
    if (areEmitted) this.classicEventsSeenAt = Date.now();
  }
}
