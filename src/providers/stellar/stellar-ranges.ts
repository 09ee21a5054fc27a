import { Address } from '@stellar/stellar-base';
import { entriesOf, type Entry } from '../../domain';
import type { Call, RangePage, RangeReader, RangeRequest, Tip } from '../adapter';
import { BehindError, InconsistentError, NetworkResetError } from '../provider-error';
import type { EndpointPool } from '../transport/endpoint-pool';
import {
  type EventFilter,
  type EventsStart,
  type StellarEvent,
  type StellarNode,
  symbolTopic,
} from './stellar-node';
import { decodeTokenEvent, TOKEN_EVENTS } from './token-events';

/** The genesis ledger is 1. It has no transactions, and no node keeps it. */
const FIRST_LEDGER = 2;
const LEDGERS_IN_A_DAY = 17_280;
const MAX_CONTRACTS_IN_A_FILTER = 5;
const MAX_FILTERS = 5;
const ENOUGH_EVENTS = 4000;
const MAX_CALLS_IN_A_LEDGER = 1000;
/** The event number in a cursor that stands at the end of a ledger. */
const AFTER_ALL_EVENTS = 2 ** 32 - 1;

/** Reads through `getEvents`. A closed ledger is final, so there are no hashes to compare. */
export class StellarRanges implements RangeReader {
  constructor(private readonly pool: EndpointPool<StellarNode>) {}

  async tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    const scanned = scannedHeight ?? 0;
    const headOf = async (node: StellarNode): Promise<number> => (await node.health(call)).latestLedger;
    let head = await this.pool.use(call, headOf);
    if (head < scanned) {
      const heads = await this.pool.useAll(call, headOf);
      head = Math.max(head, ...heads.filter((each) => typeof each === 'number'));
      if (heads.every((each) => typeof each === 'number') && head < scanned - LEDGERS_IN_A_DAY) {
        throw new NetworkResetError(head, scanned);
      }
      if (head < scanned) throw new BehindError(head, scanned);
    }
    return { head, headHash: null, confirmable: head, finalized: head };
  }

  read(request: RangeRequest, call: Call): Promise<RangePage> {
    const { from, assets } = request;
    if (from < FIRST_LEDGER) {
      return Promise.resolve({
        from,
        to: Math.min(request.to, FIRST_LEDGER - 1),
        toHash: null,
        blocks: [],
        entries: [],
      });
    }
    const byContract = new Map(assets.map((asset) => [asset.contract, asset]));
    const topics = topicPatterns(request.address);
    const filters = chunks(
      assets.flatMap((asset) => asset.contract ?? []),
      MAX_CONTRACTS_IN_A_FILTER,
    ).map((contractIds): EventFilter => ({ type: 'contract', contractIds, topics }));

    return this.pool.use(call, async (node) => {
      let { to } = request;
      const events = new Map<string, StellarEvent>();
      for (const some of chunks(filters, MAX_FILTERS)) to = await collect(node, some, from, to, events, call);

      const entries = [...events.values()]
        .filter((event) => event.ledger <= to && event.inSuccessfulContractCall)
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .flatMap((event): Entry[] => {
          // Any contract can emit these topics, so an asset is known by its contract id alone.
          const asset = byContract.get(event.contractId);
          const decoded = asset && decodeTokenEvent(event.topic, event.value);
          if (!decoded) return [];
          const { index } = parsePosition(event.id);
          const place = { blockHeight: event.ledger, blockHash: null, blockTimeMs: event.ledgerClosedAt };
          return entriesOf({ ...decoded, ...place, asset, txHash: event.txHash }, index, index);
        });
      return { from, to, toHash: null, blocks: [], entries };
    });
  }
}

/** Adds the events from ledger `from` on to `events`, and gives the last ledger that they cover completely. */
async function collect(
  node: StellarNode,
  filters: EventFilter[],
  from: number,
  to: number,
  events: Map<string, StellarEvent>,
  call: Call,
): Promise<number> {
  let start: EventsStart = { startLedger: from, endLedger: to + 1 };
  for (let calls = 0; calls < MAX_CALLS_IN_A_LEDGER; calls++) {
    const page = await node.events(start, filters, call);
    if (
      page.events.some(
        ({ id, ledger }) => ledger < from || ledger !== parsePosition(id).ledger || id > page.cursor,
      )
    ) {
      throw new InconsistentError('Provider sent events that were not asked for.');
    }
    for (const event of page.events) events.set(event.id, event);

    // Only the cursor says how far the node looked: it silently stops after 10,000 ledgers.
    const { ledger, endsLedger } = parsePosition(page.cursor);
    const covered = Math.min(endsLedger ? ledger : ledger - 1, to, page.latestLedger);
    if (covered >= from && (endsLedger || covered === to || events.size >= ENOUGH_EVENTS)) return covered;
    if (endsLedger) break;
    start = { cursor: page.cursor, ledger };
  }
  throw new InconsistentError(`Provider did not get through ledger ${from}.`);
}

/** An id is `ledger << 32 | transaction << 12 | operation`, and the event's number within the operation. */
function parsePosition(position: string): { ledger: number; index: number; endsLedger: boolean } {
  const toid = BigInt(position.slice(0, 19));
  const event = Number(position.slice(20));
  return {
    ledger: Number(toid >> 32n),
    index: Number(toid & 0xfffn) * 2 ** 32 + event,
    endsLedger: event === AFTER_ALL_EVENTS,
  };
}

/** Without the closing `**` a pattern would match only events with exactly as many topics. */
function topicPatterns(address: string | undefined): string[][] {
  if (address === undefined) return [...TOKEN_EVENTS.keys()].map((name) => [symbolTopic(name), '**']);
  const party = Address.fromString(address).toScVal().toXDR('base64');
  return [
    ['*', party, '**'],
    ['*', '*', party, '**'],
  ];
}

function chunks<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
