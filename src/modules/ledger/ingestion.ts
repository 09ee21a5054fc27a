import { Injectable } from '@nestjs/common';
import { type BlockRange, type Chain, ChainsRepository, confirmationsAt } from '../chains';
import { isFollowed } from '../../platform/config';
import { Database, type Transaction } from '../../platform/database';
import { Metrics } from '../../platform/metrics';
import { derivedId, type NewEvent, Outbox } from '../events';
import {
  type BlockRef,
  type Movement,
  type Report,
  TRANSFER_STATUSES,
  type TransferStatus,
} from '../../providers';
import { type Change, IngestPlan, type Outcome } from './ingest-plan';
import { IngestionRepository } from './ingestion.repository';
import { type Observation, observeMovements, observeReport } from './observation';
import { OwnersRepository } from './owners.repository';
import type { Source } from './transfer-state';

export const EVENT_OF_STATUS = {
  SEEN: 'transfer.seen',
  CONFIRMED: 'transfer.confirmed',
  REVERTED: 'transfer.reverted',
} as const;

export type FoundListener = (tx: Transaction, chain: Chain, txHashes: string[]) => Promise<void>;

/** The only writer of transfers. Every write takes a chain that the transaction has locked. */
@Injectable()
export class Ingestion {
  private readonly listeners: FoundListener[] = [];

  constructor(
    private readonly db: Database,
    private readonly transfers: IngestionRepository,
    private readonly owners: OwnersRepository,
    private readonly chains: ChainsRepository,
    private readonly outbox: Outbox,
    private readonly metrics: Metrics,
  ) {}

  /** Hears, inside the transaction, of the transactions behind new transfers that are announced. */
  onFound(listener: FoundListener): void {
    this.listeners.push(listener);
  }

  /** Stores what was read from a followed chain, for all addresses or only one. Gives an outcome for each match. */
  async ingestMovements(
    tx: Transaction,
    chain: Chain,
    movements: Movement[],
    status: 'SEEN' | 'CONFIRMED',
    onlyAddressId?: string,
  ): Promise<(Outcome | null)[]> {
    const owners = await this.owners.ofMovements(tx, chain.id, movements);
    return this.ingest(tx, chain, observeMovements(movements, owners, status, onlyAddressId), 'canonical');
  }

  /** Stores what a bridge or a pushing system says. A report that concerns nothing watched has no outcome. */
  async ingestReports(
    tx: Transaction,
    chain: Chain,
    reports: Report[],
    latestHeight = 0,
  ): Promise<(Outcome | null)[]> {
    const owners = await this.owners.ofAddresses(
      tx,
      chain.id,
      new Set(reports.map((report) => report.address)),
    );
    const observations = reports.flatMap((report) => observeReport(report, owners, chain) ?? []);
    const headHeight = reports
      .filter((report) => report.status !== 'REVERTED')
      .reduce(
        (head, report) => Math.max(head, report.blockHeight + report.confirmations - 1),
        Math.max(latestHeight, chain.headHeight ?? 0),
      );
    if (headHeight > (chain.headHeight ?? 0)) await this.chains.raiseHead(tx, chain.id, headHeight);
    return this.ingest(tx, { ...chain, headHeight }, observations, 'reported');
  }

  /** Reverts the rows at these heights that have another hash. An absence from a list of logs never does that. */
  async revertOrphans(tx: Transaction, chain: Chain, canonical: BlockRef[]): Promise<void> {
    if (canonical.length > 0)
      this.announce(tx, chain, await this.transfers.revertOrphans(tx, chain, canonical));
  }

  /** Confirms the rows in these blocks, whatever the status of their address or asset. */
  async confirm(tx: Transaction, chain: Chain, canonical: BlockRef[]): Promise<void> {
    if (canonical.length > 0) this.announce(tx, chain, await this.transfers.confirm(tx, chain, canonical));
  }

  /** Announces the stored transfers that a lowered `fromBlock` now covers. */
  async cover(tx: Transaction, chain: Chain, addressId: string, fromBlock: number): Promise<void> {
    this.announce(tx, chain, await this.transfers.cover(tx, addressId, fromBlock));
  }

  /** Whether an address has an announced transfer below this height whose end is yet to be told. */
  hasSeenBelow(tx: Transaction, addressId: string, height: number): Promise<boolean> {
    return this.transfers.hasSeenBelow(tx, addressId, height);
  }

  liveHeights(chain: Chain, range: BlockRange): Promise<number[]> {
    return this.transfers.liveHeights(this.db, chain, range);
  }

  /** A look ahead, outside any transaction. What counts is the match at the commit. */
  async watchedAmong(chainId: string, addresses: string[]): Promise<Set<string>> {
    return new Set((await this.owners.bare(this.db, chainId, addresses)).map((owner) => owner.address));
  }

  private async ingest(
    tx: Transaction,
    chain: Chain,
    observations: Observation[],
    source: Source,
  ): Promise<(Outcome | null)[]> {
    if (observations.length === 0) return [];
    const txHashes = [...new Set(observations.map((observation) => observation.txHash))];
    const plan = new IngestPlan(chain.id, source, await this.transfers.ofTransactions(tx, chain, txHashes));
    const outcomes = observations.map((observation) => plan.apply(observation));

    // Updates first: a revert frees the key for the row that replaces it.
    await this.transfers.update(tx, plan.updates);
    await this.transfers.insert(tx, plan.inserts);
    this.announce(tx, chain, plan.changes);

    // A beacon withdrawal has its block's hash in place of a transaction's.
    const found = plan.inserts.flatMap(({ row }) =>
      row.historical || row.txHash === row.blockHash ? [] : row.txHash,
    );
    for (const listener of this.listeners) await listener(tx, chain, found);
    return outcomes;
  }

  private announce(tx: Transaction, chain: Chain, changes: Change[]): void {
    const mayMove = !isFollowed(chain.config);
    const toEvent = ({ id, status, blockHeight, blockHash }: Change): NewEvent => ({
      id: derivedId(`${id} ${status}`),
      type: EVENT_OF_STATUS[status],
      transferId: id,
      confirmations: status === 'REVERTED' ? 0 : confirmationsAt(chain.headHeight, blockHeight),
      data: mayMove && blockHash === null ? { blockHeight, blockHash } : undefined,
    });
    this.outbox.append(tx, changes.filter((change) => !change.historical).map(toEvent));

    const countOf = (status: TransferStatus): number =>
      changes.filter((change) => change.status === status).length;
    tx.afterCommit(() => {
      for (const status of TRANSFER_STATUSES)
        this.metrics.transfers.inc({ chain: chain.id, status }, countOf(status));
    });
  }
}
