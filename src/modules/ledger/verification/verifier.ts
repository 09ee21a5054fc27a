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
  type StoringPurpose,
  toBlockRef,
} from '../../../domain';
import { Database } from '../../../platform/database';
import { Adapters, type Call, type Checkers } from '../../../providers';
import { liveByPlacement } from '../ingestion/match-rows';
import { OwnerLookup } from '../ingestion/owner-lookup';
import type { TransferRow } from '../ingestion/transfer-plan';
import { IngestionRepository } from '../store/ingestion.repository';
import { AgreedHeights } from './agreed-heights';
import { Evidence } from './evidence';
import { Hearing } from './hearing';
import { type FinalPage, PageCases } from './page-cases';
import type { TransactionCase } from './transaction-case';

type Scope = Pick<FinalPage, 'assets' | 'anchor' | 'filter'> & { purpose: StoringPurpose };

/**
 * Checks transfers against other endpoints and receipts before they become final. It calls providers, so no transaction
 * may be open.
 */
@Injectable()
export class Verifier {
  constructor(
    private readonly db: Database,
    private readonly adapters: Adapters,
    private readonly owners: OwnerLookup,
    private readonly transfers: IngestionRepository,
  ) {}

  async ofPage(chain: Chain, page: FinalPage, call: Call): Promise<Evidence> {
    const { from: fromBlock, to: toBlock, purpose } = page;
    // One after the other, since 16 pages at once would otherwise take all of the pool's connections.
    const ours = await this.owners.storable(this.db, chain.id, page.entries, purpose, page.filter);
    const stored = await this.transfers.liveIn(
      this.db,
      chain,
      { fromBlock, toBlock },
      onlyAddressId(purpose),
    );

    const cases = new PageCases(chain, page);
    cases.openAll(ours, stored);
    const { evidence, missed } = cases;
    await this.gather(chain, evidence, page, call);
    // A confirmed transfer is not held for a later check, so fail the page if no endpoint answered about one.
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
    const rows = liveByPlacement(stored);
    const isVerified = ({ hold }: TransferRow): boolean => hold === 'AWAITING_CONFIRMATIONS';
    evidence.verifiedRows.push(...held.filter(isVerified));
    for (const [key, doubtful] of groupByPlacement(held.filter((row) => !isVerified(row))))
      evidence.open(doubtful[0] as TransferRow, rows.get(key) ?? [], doubtful, numberOf);
    const anchor = toBlockRef(cursorsOf(chain).confirmed);
    await this.gather(
      chain,
      evidence,
      { purpose: { kind: 'held' }, assets: enabledAssets(chain), anchor },
      call,
    );
    return evidence;
  }

  private async gather(chain: Chain, evidence: Evidence, page: Scope, call: Call): Promise<void> {
    const { cases, verifiedRows } = evidence;
    if (cases.length === 0 && verifiedRows.length === 0) return;
    const { checkers } = this.adapters.followed(chain.id);

    // With a quorum of 1, the endpoint that gave the head is enough.
    const { quorum } = chain.config;
    const agreed = quorum > 1 ? new AgreedHeights(checkers, quorum, call) : undefined;
    await Promise.all([
      this.hear(chain, checkers, cases, page, call),
      agreed && checkFinality(cases, agreed),
    ]);
    if (agreed && needsHead(chain, evidence)) evidence.agreedHead = await agreed.head();
  }

  private async hear(
    chain: Chain,
    checkers: Checkers,
    cases: TransactionCase[],
    page: Scope,
    call: Call,
  ): Promise<void> {
    const { assets: wanted, anchor } = page;
    if (cases.length === 0) return;

    // A stored transfer is checked even if its asset has been disabled since.
    const claimed = new Set(
      cases.flatMap(({ listings }) => listings.map(({ movement }) => movement.asset.id)),
    );
    const isWanted = (id: number): boolean => wanted.some((asset) => asset.id === id);
    const assets = chain.assets.filter(({ id }) => claimed.has(id) || isWanted(id));
    const storable = (entries: Entry[]): Promise<Entry[]> =>
      this.owners.storable(
        this.db,
        chain.id,
        entries.filter(({ asset }) => isWanted(asset.id)),
        page.purpose,
        page.filter,
      );

    const hearing = new Hearing(
      checkers,
      {
        assets,
        anchor,
        mayBeRegistered: page.filter?.mayBeRegistered,
        quorum: chain.config.quorum,
        storable,
      },
      call,
    );
    await hearing.hold(cases);
    await hearing.hold(await this.sentByUs(chain, cases));
  }

  /** A deposit that one of our own accounts initiated may not be credited, so one endpoint's word on that is not enough. */
  private async sentByUs(chain: Chain, cases: TransactionCase[]): Promise<TransactionCase[]> {
    if (chain.config.rpc.length === 1) return [];
    const indirect = cases.map((each) => ({ each, senders: indirectSendersOf(each) }));
    const owners = await this.owners.ofAddresses(
      this.db,
      chain.id,
      indirect.flatMap(({ senders }) => senders),
    );
    const ours = indirect.flatMap(({ each, senders }) =>
      senders.some((sender) => owners.bare(sender)) ? each : [],
    );
    for (const each of ours) each.needsTwoReceipts = true;
    return ours;
  }
}

/** Those who sent a transaction with a deposit, and are not that deposit's counterparty. */
function indirectSendersOf({ allSenders, listings }: TransactionCase): string[] {
  return allSenders.filter((sender) =>
    listings.some(({ movement }) => movement.direction === 'INBOUND' && movement.counterparty !== sender),
  );
}

/** Marks the cases whose blocks fewer endpoints call final than the quorum. */
async function checkFinality(cases: TransactionCase[], agreed: AgreedHeights): Promise<void> {
  if (cases.length === 0) return;
  const height = await agreed.final(
    cases.reduce((highest, { blockHeight }) => Math.max(highest, blockHeight), 0),
  );
  for (const each of cases) each.isFinal = each.blockHeight <= height;
}

/** Whether a transfer needs confirmations apart from the chain's finality. */
function needsHead({ assets }: Chain, { cases, verifiedRows }: Evidence): boolean {
  const needsMore = (movement: Movement): boolean =>
    assets.some((asset) => asset.id === movement.asset.id && confirmationsNeeded(asset, movement) > 0);
  return (
    verifiedRows.length > 0 ||
    cases.some(({ listings }) => listings.some(({ movement }) => needsMore(movement)))
  );
}
