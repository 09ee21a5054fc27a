import { Injectable } from '@nestjs/common';
import {
  type Asset,
  type BlockRef,
  type Chain,
  coversBlock,
  cursorsOf,
  electorateOf,
  enabledAssets,
  endpointNumbers,
  type Entry,
  groupByPlacement,
  toBlockRef,
  votesNeeded,
} from '../../../domain';
import { Database } from '../../../platform/database';
import { Adapters, type Call, type RangePage } from '../../../providers';
import type { Sieve } from '../../accounts';
import type { Gap } from '../../chains';
import { matchRows } from '../ingestion/match-rows';
import { OwnerLookup } from '../ingestion/owner-lookup';
import type { TransferRow } from '../ingestion/transfer-plan';
import { IngestionRepository, type LiveRow } from '../store/ingestion.repository';
import { Evidence } from './evidence';
import { Hearing } from './hearing';
import type { TransactionCase } from './transaction-case';

/** A page of final blocks, and how it was read. */
export interface FinalPage extends Pick<RangePage, 'from' | 'to' | 'entries'> {
  gaps?: Omit<Gap, 'reason'>[];
  /** The assets that it was read for. */
  assets: Asset[];
  /** A block of our chain, at or above the page's end. */
  anchor: BlockRef | null;
  /** Strangers were left out by it. */
  sieve?: Sieve;
  /** It was read for this address alone. */
  addressId?: string;
  /**
   * The `follower` checks every transfer that is still `SEEN`. A `rescan` that was asked for checks confirmed ones too:
   * those that it does not find, and those that one endpoint alone has vouched for. A `catch-up` checks only what is new.
   */
  reader: 'follower' | 'rescan' | 'catch-up';
}

/** Has other endpoints, and receipts, bear out what is about to become final. It calls them, so no transaction may be open. */
@Injectable()
export class Verifier {
  constructor(
    private readonly db: Database,
    private readonly adapters: Adapters,
    private readonly owners: OwnerLookup,
    private readonly transfers: IngestionRepository,
  ) {}

  async ofPage(chain: Chain, page: FinalPage, call: Call): Promise<Evidence> {
    const { from: fromBlock, to: toBlock, addressId } = page;
    const [ours, stored] = await Promise.all([
      this.storable(chain, page.entries, page),
      this.transfers.liveIn(this.db, chain, { fromBlock, toBlock }, addressId),
    ]);

    const evidence = new Evidence(page.sieve);
    const numberOf = endpointNumbers(chain.config);
    // An entry with no time is unchecked, and makes the commit read the page again.
    const checked = ours.filter(({ blockTimeMs }) => blockTimeMs !== null);
    const [listed, rows] = [groupByPlacement(checked), groupByPlacement(stored)];
    const missed: TransactionCase[] = [];
    for (const key of new Set([...listed.keys(), ...rows.keys()])) {
      const [entries = [], ofPlacement = []] = [listed.get(key), rows.get(key)];
      const matches = matchRows(entries, ofPlacement);
      const found = new Set(matches.values());
      const doubtful = ofPlacement.filter((row) => needsCheck(row, found.has(row), page, chain));
      const unmatched = entries.filter((entry) => !matches.has(entry));
      const [sample] = [...doubtful, ...unmatched];
      if (!sample) continue;

      const opened = evidence.open(sample, ofPlacement, doubtful, numberOf);
      opened.claim(entries, ({ readBy }) => readBy);
      // Two reads differ. A glance would take each reader's word for its own version, and only proofs can number both.
      opened.isContested ||=
        doubtful.some((row) => row.status === 'SEEN' && !found.has(row)) ||
        (unmatched.length > 0 && found.size < ofPlacement.length);
      if (doubtful.some((row) => row.status === 'CONFIRMED' && !found.has(row))) missed.push(opened);
    }

    for (const [, entries] of groupByPlacement(page.entries)) {
      const opened = evidence.caseOf(entries[0] as Entry);
      if (opened) opened.listed = entries;
    }

    await this.hear(chain, evidence.cases, page, call);
    // Nothing holds a confirmed transfer, so its check would be forgotten.
    const unheard = missed.find(({ testimonies, failure }) => testimonies.length === 0 && failure);
    if (unheard?.failure) throw unheard.failure;
    return evidence;
  }

  /** For transfers that the confirmed cursor has passed. */
  async ofHeld(chain: Chain, held: TransferRow[], call: Call): Promise<Evidence> {
    const evidence = new Evidence();
    const numberOf = endpointNumbers(chain.config);
    const stored = await this.transfers.ofTransactions(
      this.db,
      chain,
      held.map(({ txHash }) => txHash),
    );
    const rows = groupByPlacement(stored.filter(({ status }) => status !== 'REVERTED'));
    const isVerified = ({ hold }: TransferRow): boolean => hold === 'AWAITING_CONFIRMATIONS';
    evidence.verifiedRows.push(...held.filter(isVerified));
    for (const [key, doubtful] of groupByPlacement(held.filter((row) => !isVerified(row))))
      evidence.open(doubtful[0] as TransferRow, rows.get(key) ?? [], doubtful, numberOf);
    const anchor = toBlockRef(cursorsOf(chain).confirmed);
    await this.hear(chain, evidence.cases, { assets: enabledAssets(chain), anchor }, call);
    return evidence;
  }

  private async hear(
    chain: Chain,
    cases: TransactionCase[],
    page: Pick<FinalPage, 'assets' | 'anchor' | 'addressId' | 'sieve'>,
    call: Call,
  ): Promise<void> {
    const { assets: wanted, anchor } = page;
    if (cases.length === 0) return;
    const { witnesses } = this.adapters.of(chain.id);
    if (!witnesses) throw new Error(`The adapter of ${chain.id} cannot check transfers.`);

    // A stored transfer is checked even if its asset has been disabled since.
    const claimed = new Set(cases.flatMap(({ claims }) => claims.map(({ movement }) => movement.asset.id)));
    const isWanted = (id: number): boolean => wanted.some((asset) => asset.id === id);
    const assets = chain.assets.filter(({ id }) => claimed.has(id) || isWanted(id));
    const storable = (entries: Entry[]): Promise<Entry[]> =>
      this.storable(
        chain,
        entries.filter(({ asset }) => isWanted(asset.id)),
        page,
      );

    const hearing = new Hearing(
      witnesses,
      { assets, anchor, mayBeWatched: page.sieve?.mayBeRegistered, quorum: chain.config.quorum, storable },
      call,
    );
    await Promise.all([hearing.hold(cases), hearing.checkFinality(cases)]);
    await hearing.hold(await this.sentByUs(chain, cases));
  }

  private storable(
    chain: Chain,
    entries: Entry[],
    { sieve, addressId }: Pick<FinalPage, 'addressId' | 'sieve'>,
  ): Promise<Entry[]> {
    const likely = sieve ? entries.filter(({ address }) => sieve.mayBeRegistered(address)) : entries;
    return this.owners.storable(this.db, chain.id, likely, addressId);
  }

  /** A deposit that one of our own accounts initiated may not be credited, so one endpoint's word on that is not enough. */
  private async sentByUs(chain: Chain, cases: TransactionCase[]): Promise<TransactionCase[]> {
    if (chain.config.rpc.length === 1) return [];
    const indirect = cases.filter(
      ({ initiator, claims }) =>
        initiator !== null &&
        claims.some(
          ({ movement }) => movement.direction === 'INBOUND' && movement.counterparty !== initiator,
        ),
    );
    const owners = await this.owners.ofAddresses(
      this.db,
      chain.id,
      indirect.flatMap(({ initiator }) => initiator ?? []),
    );
    const ours = indirect.filter(({ initiator }) => owners.bare(initiator));
    for (const each of ours) each.needsTwoReceipts = true;
    return ours;
  }
}

function needsCheck(
  row: LiveRow,
  isFound: boolean,
  { reader, assets, gaps = [] }: FinalPage,
  chain: Chain,
): boolean {
  if (row.status === 'SEEN') return reader === 'follower';
  if (reader === 'catch-up') return false;
  if (isFound)
    return reader === 'rescan' && (row.verifiedBy ?? 0) < votesNeeded(electorateOf(chain.config), true);
  const isInGap = coversBlock(
    gaps.filter(({ assetId }) => (assetId ?? row.assetId) === row.assetId),
    row.blockHeight,
  );
  return row.isWatched && assets.some(({ id }) => id === row.assetId) && !isInGap;
}
