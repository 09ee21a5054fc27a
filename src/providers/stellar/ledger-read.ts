import type { Asset } from '../../domain';
import type { Call } from '../call';
import {
  InconsistentError,
  orProviderError,
  ProviderError,
  RefusalError,
  suggestsSmallerRequest,
} from '../provider-error';
import type { PageGap, RangePage, RangeRequest } from '../range-request';
import { AnswerTooLargeError } from '../transport/http-answer';
import { malformedGaps, readEvents } from './contract-events/event-entries';
import { type EventFilter, filterGroups } from './contract-events/event-filters';
import {
  type EventsStart,
  type MalformedEvent,
  parsePosition,
  type StellarEvent,
} from './contract-events/events-page';
import { feesIn } from './contract-events/fee-events';
import { MAX_EVENTS, type StellarNode } from './stellar-node';

const MAX_CALLS_IN_A_LEDGER = 1000;
const NO_CLASSIC_EVENTS =
  'Provider has no events for classic payments in these ledgers. Add an endpoint that ingested them with ' +
  'EMIT_CLASSIC_EVENTS=true and, before protocol 23, BACKFILL_STELLAR_ASSET_EVENTS=true.';

/** All events of the ledgers up to `to`, and perhaps some of later ones. */
interface Found {
  to: number;
  events: StellarEvent[];
  malformed: MalformedEvent[];
}

export class LedgerRead {
  constructor(
    private readonly node: StellarNode,
    private readonly request: RangeRequest,
    private readonly call: Call,
    /** False saves the calls which prove that an empty answer is true. */
    private readonly checksClassicEvents = true,
  ) {}

  /** A refusal halves the ledgers that are asked for, down to one. */
  async page(): Promise<RangePage> {
    const { from, assets } = this.request;
    const { window } = this.node;
    for (;;) {
      const to = Math.min(this.request.to, from + window.size - 1);
      const askedAt = performance.now();
      const page = await orProviderError(this.find(assets, to).then((found) => this.finish(found, [])));
      if (!(page instanceof ProviderError)) {
        window.answered(page.to - from + 1);
        return page;
      }
      const isRefusal = page instanceof RefusalError;
      if (to > from && (isRefusal || suggestsSmallerRequest(page)))
        window.refused(to - from + 1, performance.now() - askedAt);
      if (!isRefusal) throw page;
      if (to === from) return this.assetByAsset(page);
    }
  }

  /** Reads a ledger that was refused, so that only the assets which are the cause become a gap. */
  private async assetByAsset(refusal: RefusalError): Promise<RangePage> {
    if (!isAboutRequest(refusal)) throw refusal;
    const { from, assets } = this.request;
    const found: Found[] = [];
    const gaps: PageGap[] = [];
    for (const asset of assets) {
      const ofAsset = await orProviderError(this.find([asset], from));
      if (!(ofAsset instanceof ProviderError)) {
        found.push(ofAsset);
        continue;
      }
      if (!isAboutRequest(ofAsset)) throw ofAsset;
      await this.assertServesAnotherLedger(asset);
      const reason = `${ofAsset.message} It serves other ledgers of ${asset.symbol}. Add an endpoint that serves this one.`;
      gaps.push({ assetId: asset.id, fromBlock: from, toBlock: from, reason });
    }
    return this.finish(merged(found, from), gaps);
  }

  /** A node that refuses every ledger is down, and must be waited for. */
  private async assertServesAnotherLedger(asset: Asset): Promise<void> {
    const { latestLedger, oldestLedger } = await this.node.health(this.call);
    const ledger = latestLedger === this.request.from ? latestLedger - 1 : latestLedger;
    if (ledger < oldestLedger) throw new InconsistentError(`Provider lacks ledger ${ledger}.`);
    const filters = filterGroups([asset], this.request.address, this.node.classicAssets).flat();
    await this.node.events({ startLedger: ledger, endLedger: ledger + 1 }, filters, this.call, 1);
  }

  private async finish({ to, events, malformed }: Found, refused: PageGap[]): Promise<RangePage> {
    const { from, assets } = this.request;
    this.node.classicAssets.learn(events);
    const missing =
      this.checksClassicEvents && (await this.node.classicEvents.missingIn(from, to, this.call));
    const complete = events.filter(({ ledger }) => ledger <= to);
    const read = await readEvents(complete, this.request);
    const inPage = malformed.filter(({ ledger }) => (ledger ?? to) <= to);
    const gaps = [
      ...refused,
      ...read.gaps,
      ...malformedGaps(inPage, assets, { fromBlock: from, toBlock: to }),
      // A contract id does not show whether its asset is classic.
      ...(missing ? assets.map(({ id }) => ({ ...missing, assetId: id, reason: NO_CLASSIC_EVENTS })) : []),
    ];
    return {
      from,
      to,
      toHash: null,
      blocks: [],
      entries: read.entries,
      postings: feesIn(complete, assets),
      gaps,
    };
  }

  private async find(assets: Asset[], upTo: number): Promise<Found> {
    const found: Found[] = [];
    for (const filters of filterGroups(assets, this.request.address, this.node.classicAssets))
      found.push(await this.collect(filters, found.at(-1)?.to ?? upTo));
    return merged(found, found.at(-1)?.to ?? upTo);
  }

  /** Stops as soon as a ledger is complete: a request with a cursor can name no end, so it may cost a whole window. */
  private async collect(filters: EventFilter[], to: number): Promise<Found> {
    const { from } = this.request;
    const found: Found[] = [];
    let start: EventsStart = { startLedger: from, endLedger: to + 1 };
    while (found.length < MAX_CALLS_IN_A_LEDGER) {
      const limit = found.length > 0 ? MAX_EVENTS : undefined;
      const { events, malformed, cursor, latestLedger } = await this.node.events(
        start,
        filters,
        this.call,
        limit,
      );
      if (events.some(({ id, ledger }) => ledger < from || id > cursor))
        throw new InconsistentError('Provider sent events that were not asked for.');

      // Only the cursor says how far the node looked: it may stop early without a word.
      const { ledger, endsLedger } = parsePosition(cursor);
      const covered = Math.min(endsLedger ? ledger : ledger - 1, to, latestLedger);
      found.push({ to: covered, events, malformed });
      if (covered >= from) return merged(found, covered);
      if (endsLedger || ('cursor' in start && cursor <= start.cursor)) break;
      // The first ledger overfills a page. Try it alone in the largest page there is, before resorting to cursors.
      start = found.length === 1 ? { startLedger: from, endLedger: from + 1 } : { cursor, ledger };
    }
    throw new InconsistentError(`Provider did not get through ledger ${from}.`);
  }
}

function merged(found: Found[], to: number): Found {
  return {
    to,
    events: found.flatMap(({ events }) => events),
    malformed: found.flatMap(({ malformed }) => malformed),
  };
}

/** A bare HTTP status may be an outage. */
function isAboutRequest(error: ProviderError): boolean {
  return (
    error instanceof AnswerTooLargeError || (error instanceof RefusalError && error.rpcCode !== undefined)
  );
}
