import { Injectable } from '@nestjs/common';
import { type Chain, isFollowed } from '../../../domain';
import { Config } from '../../../platform/config';
import { Database, type Transaction } from '../../../platform/database';
import { type Lease, Leases } from '../../../platform/jobs';
import { ChainsService } from '../../chains';
import { Ledger, type Outcome } from '../../ledger';
import { BlockHistory } from '../history/block-history';
import type { History, HistoryPage, OpenAddress } from '../history/history';
import { ReportHistory } from '../history/report-history';
import { AddressReadersRepository } from '../store/address-readers.repository';
import { ProviderPausesRepository } from '../store/provider-pauses.repository';
import { RunAddressesRepository } from '../store/run-addresses.repository';
import { type RunState, RunStateRepository } from '../store/run-state.repository';
import { attemptsAfterFailure } from '../worker/after-turn';
import type { RunTurn } from '../worker/run-turn';
import { AccountPass, freshMemory } from './account-pass';
import { canaryCount, chooseCanaries } from './canaries';

/** Plenty to pick canaries from, and cheap to read at every streak of a large account. */
const SYNCED_CANARY_POOL = 1000;

export interface OpenedAddresses {
  addresses: Map<number, OpenAddress>;
  chains: Map<string, Chain>;
  pausedChains: ReadonlyMap<string, unknown>;
}

@Injectable()
export class PassStore {
  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly states: RunStateRepository,
    private readonly rows: RunAddressesRepository,
    private readonly readers: AddressReadersRepository,
    private readonly chains: ChainsService,
    private readonly pauses: ProviderPausesRepository,
    private readonly ledger: Ledger,
    private readonly blockHistory: BlockHistory,
    private readonly reportHistory: ReportHistory,
    private readonly config: Config,
  ) {}

  historyOf(chain: Chain): History {
    return isFollowed(chain.config) ? this.blockHistory : this.reportHistory;
  }

  async begin({ run, lease, now }: RunTurn): Promise<AccountPass> {
    if (run.requested) await this.startRequest(run, lease);
    const memory = run.memory ?? freshMemory();
    const backingOff = Object.keys(run.backoffs).filter((chainId) => (run.backoffs[chainId] ?? 0) > now);
    const failedInOutage = Object.values(memory.chains).flatMap((chain) => chain?.failedInOutage ?? []);
    const due = await this.rows.due(this.db, run.id, backingOff, failedInOutage, this.config.runs.turnPages);
    return new AccountPass(due, memory, this.config.runs.retry, Math.random);
  }

  /** Addresses that another run is reading are missing from the result. */
  async open({ lease }: RunTurn, wanted: { seq: number; chainId: string }[]): Promise<OpenedAddresses> {
    // The chains come first: an address that is changed after this raises a revision, which voids its page.
    const chains = await this.chains.list(this.db, [...new Set(wanted.map(({ chainId }) => chainId))]);
    const seqs = wanted.map(({ seq }) => seq);
    const addresses = await this.readers.open(this.db, lease, seqs);
    return {
      addresses: new Map(addresses.map((address) => [address.seq, address])),
      chains: new Map(chains.map((chain) => [chain.id, chain])),
      pausedChains: await this.pauses.current(this.db),
    };
  }

  /** In one transaction: stores pages of one chain, calls `apply` to update the pass, and saves the pass. */
  commitPages(
    turn: RunTurn,
    pass: AccountPass,
    asRead: Chain,
    pages: HistoryPage[],
    apply: () => void,
  ): Promise<void> {
    return this.ledger.commit({ lease: turn.lease, chain: asRead }, async (writer) => {
      const outcomes = await this.historyOf(asRead).store(writer, turn.run, pages);
      apply();
      const done = pages.filter((page) => page.last).map((page) => page.address);
      await this.save(writer.tx, turn, pass, outcomes, done);
    });
  }

  /** Saves what the pass has decided about addresses that brought no page, and lets go of them. */
  commitDecisions(turn: RunTurn, pass: AccountPass, done: OpenAddress[]): Promise<void> {
    return this.leases.commit(turn.lease, (tx) => this.save(tx, turn, pass, null, done));
  }

  async canaries({ run }: RunTurn, chainId: string, failingAddresses: number[]): Promise<number[]> {
    const attempt = attemptsAfterFailure(await this.states.state(this.db, run.id));
    const count = canaryCount(attempt >= this.config.runs.retry.maxAttempts);
    const synced = await this.rows.seqsIn(this.db, run.id, chainId, ['SYNCED'], SYNCED_CANARY_POOL);
    const unfinished =
      synced.length < count ? await this.rows.seqsIn(this.db, run.id, chainId, ['PENDING', 'WAITING']) : [];
    return chooseCanaries(
      synced,
      unfinished.filter((seq) => !failingAddresses.includes(seq)),
      count,
    );
  }

  /** An account may have a million addresses. The fence comes last, so that a cancel or another request does not wait for them. */
  private startRequest(run: RunState, lease: Lease): Promise<void> {
    return this.db.transaction(async (tx) => {
      const requests = await this.rows.startRequest(tx, run);
      await this.leases.fence(tx, lease);
      if (requests !== undefined) await this.rows.markStarted(tx, run.id, requests);
    });
  }

  private async save(
    tx: Transaction,
    { run }: RunTurn,
    pass: AccountPass,
    outcomes: (Outcome | null)[] | null,
    done: OpenAddress[],
  ): Promise<void> {
    await this.rows.save(tx, run.id, pass.unsaved());
    await this.states.recordStep(tx, run.id, outcomes, pass.memory);
    await this.readers.close(
      tx,
      run.id,
      done.map(({ id }) => id),
    );
    tx.afterCommit(() => pass.markSaved());
  }
}
