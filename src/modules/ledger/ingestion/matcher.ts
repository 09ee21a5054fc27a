import { Injectable } from '@nestjs/common';
import { type Chain, type Entry, groupByPlacement } from '../../../domain';
import { Database } from '../../../platform/database';
import type { Owner } from '../../accounts';
import { IngestionRepository } from '../store/ingestion.repository';
import { liveByPlacement, matchRows } from './match-rows';
import { OwnerLookup } from './owner-lookup';
import { splitSelfPayments } from './self-payments';
import type { TransferRow } from './transfer-plan';

export interface Match {
  entry: Entry;
  /** Whose transfer the entry is, or would be. */
  owner: Owner | undefined;
  row: TransferRow | undefined;
}

export interface Matches {
  matches: Match[];
  /** The transaction's other stored transfers, reverted ones too. */
  otherRows: TransferRow[];
}

/** Pairs what a transaction moved with its owners and its stored transfers, as a commit would, and writes nothing. */
@Injectable()
export class Matcher {
  constructor(
    private readonly db: Database,
    private readonly owners: OwnerLookup,
    private readonly transfers: IngestionRepository,
  ) {}

  /** The registered addresses whose transfers these are, or would be. */
  async ownerIds(chain: Chain, read: Entry[]): Promise<string[]> {
    const owners = await this.owners.ofEntries(this.db, chain.id, read);
    return splitSelfPayments(read, owners).flatMap((entry) => owners.of(entry)?.id ?? []);
  }

  /** The blocks in which a transaction has live transfers. */
  async heightsOf(chain: Chain, txHash: string): Promise<number[]> {
    const stored = await this.transfers.ofTransactions(this.db, chain, [{ txHash }]);
    return [
      ...new Set(stored.flatMap(({ status, blockHeight }) => (status === 'REVERTED' ? [] : blockHeight))),
    ];
  }

  async match(chain: Chain, txHash: string, read: Entry[]): Promise<Matches> {
    const owners = await this.owners.ofEntries(this.db, chain.id, read);
    const stored = await this.transfers.ofTransactions(this.db, chain, [{ txHash }]);
    const live = liveByPlacement(stored);
    const matches = [...groupByPlacement(splitSelfPayments(read, owners))].flatMap(([key, entries]) => {
      const rows = matchRows(entries, live.get(key) ?? []);
      return entries.map((entry) => ({ entry, owner: owners.of(entry), row: rows.get(entry) }));
    });
    const matched = new Set(matches.map(({ row }) => row));
    return { matches, otherRows: stored.filter((row) => !matched.has(row)) };
  }
}
