import { type Asset, type BlockRange, entriesOf, type Entry } from '../../../domain';
import type { PageGap, RangeRequest } from '../../range-request';
import { type MalformedEvent, parsePosition, type StellarEvent } from './events-page';
import { isFee } from './fee-events';
import { decodeTokenEvent, type TokenEvent } from './token-events';

/** Above every event's own index, which is an operation's 12 bits and an event's 32. */
const INBOUND_HALF_OFFSET = 2 ** 44;

/** An event that may have moved money, and cannot be read. */
interface Doubt {
  event: StellarEvent;
  asset: Asset;
  /** Null if it may concern anyone. */
  parties: string[] | null;
  fault: string;
}

/**
 * Turns events into entries. An event that cannot be read becomes a gap if it may concern a registered address, so that
 * it is neither lost nor able to stop the chain.
 */
export async function readEvents(
  events: StellarEvent[],
  { assets, registeredAmong }: RangeRequest,
): Promise<{ entries: Entry[]; gaps: PageGap[] }> {
  // Any contract can emit these topics, so an asset is known by its contract id alone.
  const byContract = new Map(assets.map((asset) => [asset.contract, asset]));
  const entries: Entry[] = [];
  const doubts: Doubt[] = [];
  for (const versions of byLedgerKey(events)) {
    for (const event of versions) {
      const asset = byContract.get(event.contractId);
      const decoded = asset && decodeTokenEvent(event.topic, event.value);
      if (!decoded) continue;
      if ('fault' in decoded) {
        doubts.push({ event, asset, ...decoded });
      } else if (versions.length > 1) {
        const parties = [decoded.from, decoded.to].filter((party) => party !== null);
        doubts.push({ event, asset, parties, fault: 'has the same id as a different one' });
      } else {
        entries.push(...entriesOfEvent(event, decoded, asset));
      }
    }
  }

  const named = doubts.flatMap(({ parties }) => parties ?? []);
  const registered = named.length > 0 ? await registeredAmong([...new Set(named)]) : new Set<string>();
  const ours = doubts.filter(({ parties }) => parties?.some((party) => registered.has(party)) ?? true);
  const unchecked = doubts.filter((doubt) => !ours.includes(doubt)).flatMap(uncheckedEntries);
  return {
    entries: [...entries, ...unchecked].sort((a, b) => a.blockHeight - b.blockHeight),
    gaps: distinct(ours.map(gapOfDoubt)),
  };
}

/** A gap for each asset and ledger of `range` that these events may belong to. */
export function malformedGaps(malformed: MalformedEvent[], assets: Asset[], range: BlockRange): PageGap[] {
  const reason = 'Provider sent a malformed event. Add an endpoint that runs a current Stellar RPC.';
  const gaps = malformed.flatMap(({ ledger, contractId }) => {
    const isPlaced = ledger !== null && ledger >= range.fromBlock && ledger <= range.toBlock;
    const ledgers = isPlaced ? { fromBlock: ledger, toBlock: ledger } : range;
    return assets
      .filter(({ contract }) => (contractId ?? contract) === contract)
      .map(({ id }): PageGap => ({ ...ledgers, assetId: id, reason }));
  });
  return distinct(gaps);
}

/** In order, and grouped by what tells transfers apart. Exact repeats are dropped, so a group of several is a clash. */
function byLedgerKey(events: StellarEvent[]): StellarEvent[][] {
  const groups = new Map<string, StellarEvent[]>();
  // Fees are numbered apart, so one may have the same number as its transaction's payment.
  const succeeded = events.filter((event) => event.inSuccessfulContractCall && !isFee(event));
  for (const event of succeeded.sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id))) {
    const key = `${event.txHash} ${event.contractId} ${parsePosition(event.id).index}`;
    const group = groups.get(key) ?? [];
    if (!group.some((other) => JSON.stringify(other) === JSON.stringify(event))) group.push(event);
    groups.set(key, group);
  }
  return [...groups.values()];
}

function entriesOfEvent(event: StellarEvent, decoded: TokenEvent, asset: Asset): Entry[] {
  const { index } = parsePosition(event.id);
  const place = { blockHeight: event.ledger, blockHash: null, blockTimeMs: event.ledgerClosedAt };
  return entriesOf({ ...decoded, ...place, asset, txHash: event.txHash }, index, index).map((entry) =>
    entry.direction === 'SELF' ? { ...entry, inboundIndex: INBOUND_HALF_OFFSET + index } : entry,
  );
}

/**
 * An entry with no time is never stored. If its address has been registered by the commit, the page is read again, and
 * the event then becomes a gap.
 */
function uncheckedEntries({ event, asset, parties }: Doubt): Entry[] {
  const { index } = parsePosition(event.id);
  const place = { blockHeight: event.ledger, blockHash: null, blockTimeMs: null, txHash: event.txHash };
  return (parties ?? []).flatMap((to) =>
    entriesOf({ ...place, asset, from: null, to, amount: 1n, memo: null }, index, index),
  );
}

function gapOfDoubt({ event, asset, fault }: Doubt): PageGap {
  return {
    assetId: asset.id,
    fromBlock: event.ledger,
    toBlock: event.ledger,
    reason: `An event of ${asset.symbol} in transaction ${event.txHash} ${fault}. Try another endpoint, or settle it by hand.`,
  };
}

function distinct(gaps: PageGap[]): PageGap[] {
  return [...new Map(gaps.map((gap) => [`${gap.assetId} ${gap.fromBlock} ${gap.toBlock}`, gap])).values()];
}
