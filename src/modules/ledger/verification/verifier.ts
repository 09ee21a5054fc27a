import { Injectable } from '@nestjs/common';
import {
  type Chain,
  confirmationsNeeded,
  cursorsOf,
  enabledAssets,
  endpointNumbers,
  type Entry,
  groupByPlacement,
  type Movement,
  onlyAddressId,
  type PurposeOf,
  type StoringPurpose,
  toBlockRef,
} from '../../../domain';
import { Database } from '../../../platform/database';
import { Adapters, type Call, type Checkers, type RangePage } from '../../../providers';
import { liveByPlacement } from '../ingestion/match-rows';
import { OwnerLookup } from '../ingestion/owner-lookup';
import type { HeldRow } from '../store/held-transfers.repository';
import { IngestionRepository } from '../store/ingestion.repository';
import { AgreedHeights } from './agreed-heights';
import { BalanceJudge } from './balance-judge';
import { CheckResults } from './check-results';
import { CrossCheck } from './cross-check';
import { type FinalPage, PageChecks } from './page-checks';
import type { TransactionCheck } from './transaction-check';

type Scope = Pick<FinalPage, 'assets' | 'anchor' | 'filter'> & { purpose: StoringPurpose };

/**
 * Checks transfers against other endpoints and receipts before they become final. The verifier calls providers, so no
 * transaction may be open.
 */
@Injectable()
export class Verifier {
  constructor(
    private readonly db: Database,
    private readonly adapters: Adapters,
    private readonly owners: OwnerLookup,
    private readonly transfers: IngestionRepository,
    private readonly balances: BalanceJudge,
  ) {}

  async ofPage(chain: Chain, page: FinalPage, call: Call): Promise<CheckResults> {
    const { purpose } = page;
    const blocks = { fromBlock: page.from, toBlock: page.to };
    // The two queries run in turn, since 16 pages at once would otherwise take all of the pool's connections.
    const ours = await this.owners.storable(this.db, chain.id, page.entries, purpose, page.filter);
    const stored = await this.transfers.liveIn(this.db, chain, blocks, onlyAddressId(purpose));

    const checks = new PageChecks(chain, page);
    checks.openAll(ours, stored);
    const { results, missed } = checks;
    await this.gather(chain, results, page, call);
    // A confirmed transfer is not held for a later check, so fail the page if no endpoint answered about one.
    const unanswered = missed.find(({ answers, failure }) => answers.length === 0 && failure);
    if (unanswered?.failure) throw unanswered.failure.error;
    await this.balances.addTo(results, chain, { purpose, stored, decoded: page.decoded }, call);
    return results;
  }

  /** Asks at the head for what may be gone by the time that the page's blocks are final. */
  ofHeadPage(chain: Chain, page: RangePage, purpose: PurposeOf<'head'>): Promise<void> {
    return this.balances.askWhileNew(chain, page, purpose);
  }

  /** Checks held transfers that the confirmed cursor has passed. */
  async ofHeld(chain: Chain, held: HeldRow[], call: Call): Promise<CheckResults> {
    const results = new CheckResults();
    const numberOf = endpointNumbers(chain.config);
    const rows = liveByPlacement(await this.transfers.ofTransactions(this.db, chain, held));
    const isVerified = ({ hold }: HeldRow): boolean => hold === 'AWAITING_CONFIRMATIONS';
    results.verifiedRows.push(...held.filter(isVerified));
    const unverified = held.filter((row) => !isVerified(row) && !row.isHeldByBalance);
    for (const [key, doubtful] of groupByPlacement(unverified))
      results.open(doubtful[0] as HeldRow, rows.get(key) ?? [], doubtful, numberOf);
    // While endpoints differ on a transaction, its balance alone must not release any of its transfers.
    results.balanceRows.push(...held.filter((row) => row.isHeldByBalance && !results.checkOf(row)));
    const anchor = toBlockRef(cursorsOf(chain).confirmed);
    const scope: Scope = { purpose: { kind: 'held' }, assets: enabledAssets(chain), anchor };
    await this.gather(chain, results, scope, call);
    await this.balances.addTo(results, chain, scope, call);
    return results;
  }

  private async gather(chain: Chain, results: CheckResults, page: Scope, call: Call): Promise<void> {
    const { checks, verifiedRows } = results;
    if (checks.length === 0 && verifiedRows.length === 0) return;
    const { checkers } = this.adapters.followed(chain.id);

    // With a quorum of 1, the endpoint that gave the head is enough.
    const { quorum } = chain.config;
    const agreed = quorum > 1 ? new AgreedHeights(checkers, quorum, call) : undefined;
    await Promise.all([
      this.crossCheck(chain, checkers, checks, page, call),
      agreed && checkFinality(checks, agreed),
    ]);
    if (agreed && needsHead(chain, results)) results.agreedHead = await agreed.head();
    results.heightsFailure = agreed?.failure;
  }

  private async crossCheck(
    chain: Chain,
    checkers: Checkers,
    checks: TransactionCheck[],
    page: Scope,
    call: Call,
  ): Promise<void> {
    const { assets: wanted, anchor, purpose, filter } = page;
    if (checks.length === 0) return;

    // A stored transfer is checked even if its asset has been disabled since. Other tokens cost no further call, and show
    // whether a customer paid for what arrived.
    const listedIds = new Set(
      checks.flatMap(({ listings }) => listings.map(({ movement }) => movement.asset.id)),
    );
    const isWanted = (id: number): boolean => wanted.some((asset) => asset.id === id);
    const assets = chain.assets.filter(
      ({ id, enabled, native }) => listedIds.has(id) || isWanted(id) || (enabled && !native),
    );
    const storable = (entries: Entry[]): Promise<Entry[]> => {
      const ofWanted = entries.filter(({ asset }) => isWanted(asset.id));
      return this.owners.storable(this.db, chain.id, ofWanted, purpose, filter);
    };

    const { quorum } = chain.config;
    const terms = { assets, anchor, mayBeRegistered: filter?.mayBeRegistered, quorum, storable };
    const crossCheck = new CrossCheck(checkers, terms, call);
    await crossCheck.run(checks);
    await crossCheck.run(await this.decidedBySender(chain, checks));
  }

  /**
   * A deposit that one of our own accounts initiated may not be credited, so one endpoint's word on that is not enough.
   * Nor is its word that a stranger had a contract pay the coin, since that may be our own gas top-up.
   */
  private async decidedBySender(chain: Chain, checks: TransactionCheck[]): Promise<TransactionCheck[]> {
    if (chain.config.rpc.length === 1) return [];
    const indirect = checks.map((each) => ({ each, senders: indirectSendersOf(each) }));
    const owners = await this.owners.ofAddresses(
      this.db,
      chain.id,
      indirect.flatMap(({ senders }) => senders),
    );
    const doubtful = indirect.flatMap(({ each, senders }) =>
      mayBeGasTopUp(each) || senders.some((sender) => owners.bare(sender)) ? each : [],
    );
    for (const each of doubtful) each.needsTwoReceipts = true;
    return doubtful;
  }
}

/** Whether a transaction that somebody sent has a contract pay the coin to a registered address. */
function mayBeGasTopUp({ initiator, listings }: TransactionCheck): boolean {
  return (
    initiator !== null &&
    listings.some(({ movement }) => movement.direction === 'INBOUND' && movement.needsTrace)
  );
}

/** The senders of a transaction with a deposit who are not that deposit's counterparty. */
function indirectSendersOf({ allSenders, listings }: TransactionCheck): string[] {
  return allSenders.filter((sender) =>
    listings.some(({ movement }) => movement.direction === 'INBOUND' && movement.counterparty !== sender),
  );
}

/** Marks the transactions whose blocks fewer endpoints call final than the quorum. */
async function checkFinality(checks: TransactionCheck[], agreed: AgreedHeights): Promise<void> {
  if (checks.length === 0) return;
  const height = await agreed.final(
    checks.reduce((highest, { blockHeight }) => Math.max(highest, blockHeight), 0),
  );
  for (const each of checks) each.isFinal = each.blockHeight <= height;
}

/** Whether a transfer needs confirmations apart from the chain's finality. */
function needsHead({ assets }: Chain, { checks, verifiedRows }: CheckResults): boolean {
  const needsMore = (movement: Movement): boolean =>
    assets.some((asset) => asset.id === movement.asset.id && confirmationsNeeded(asset, movement) > 0);
  return (
    verifiedRows.length > 0 ||
    checks.some(({ listings }) => listings.some(({ movement }) => needsMore(movement)))
  );
}
