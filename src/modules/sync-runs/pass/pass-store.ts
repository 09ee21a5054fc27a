import { Injectable } from '@nestjs/common';
import { type Chain, ChainsRepository, ChainsService } from '../../chains';
import { Config, isFollowed } from '../../../platform/config';
import { Database, type Transaction } from '../../../platform/database';
import { Leases } from '../../../platform/jobs';
import type { ProviderError } from '../../../providers';
import { assertUnchanged, type Outcome } from '../../ledger';
import type { Claim } from '../claim';
import { ClaimsRepository } from '../claims.repository';
import { attemptsAfterFailure } from '../conclusion';
import { AccountPass, freshMemory } from './account-pass';
import { AddressReadersRepository } from './address-readers.repository';
import { BridgeHistory } from './bridge-history';
import { FollowedHistory } from './followed-history';
import type { History, HistoryPage, OpenAddress } from './history';
import { RunAddressesRepository } from './run-addresses.repository';
import { chooseWitnesses, witnessCount } from './witnesses';

/** Plenty to pick witnesses from, and cheap to read at every streak of a large account. */
const SYNCED_WITNESS_POOL = 1000;

export interface Opened {
  addresses: Map<number, OpenAddress>;
  chains: Map<string, Chain>;
  heldChains: ReadonlyMap<string, unknown>;
}

/** All that a pass reads from the database and writes to it. */
@Injectable()
export class PassStore {
  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly claims: ClaimsRepository,
    private readonly rows: RunAddressesRepository,
    private readonly readers: AddressReadersRepository,
    private readonly chains: ChainsService,
    private readonly chainsRepository: ChainsRepository,
    private readonly followed: FollowedHistory,
    private readonly bridge: BridgeHistory,
    private readonly config: Config,
  ) {}

  historyOf(chain: Chain): History {
    return isFollowed(chain.config) ? this.followed : this.bridge;
  }

  async begin({ run, lease, now }: Claim): Promise<AccountPass> {
    if (run.requested) await this.leases.commit(lease, (tx) => this.rows.takeUpRequest(tx, run));
    const memory = run.memory ?? freshMemory();
    const backingOff = Object.keys(run.backoffs).filter((chainId) => (run.backoffs[chainId] ?? 0) > now);
    const suspects = Object.values(memory.chains).flatMap((chain) => chain?.suspects ?? []);
    const due = await this.rows.due(this.db, run.id, backingOff, suspects, this.config.runs.claimPages);
    return new AccountPass(due, memory, this.config.runs.retry, Math.random);
  }

  /** Addresses that another run is reading are missing from the result. */
  async open({ lease }: Claim, wanted: { seq: number; chainId: string }[]): Promise<Opened> {
    const addresses = await this.readers.open(
      this.db,
      lease,
      wanted.map(({ seq }) => seq),
    );
    const chains = await this.chains.list(this.db, [...new Set(wanted.map(({ chainId }) => chainId))]);
    return {
      addresses: new Map(addresses.map((address) => [address.seq, address])),
      chains: new Map(chains.map((chain) => [chain.id, chain])),
      heldChains: await this.claims.providerHolds(this.db),
    };
  }

  /** Stores pages of one chain, lets `apply` tell the pass, and saves the pass, all in one fenced transaction. */
  commitPages(
    claim: Claim,
    pass: AccountPass,
    asRead: Chain,
    pages: HistoryPage[],
    apply: () => void,
  ): Promise<void> {
    return this.db.transaction(async (tx) => {
      const chain = await this.chains.lock(tx, asRead.id);
      await this.leases.fence(tx, claim.lease);
      assertUnchanged(asRead, chain);
      const outcomes = await this.historyOf(chain).store(tx, claim.run.id, chain, pages);
      apply();
      await this.save(
        tx,
        claim,
        pass,
        outcomes,
        pages.filter((page) => page.last).map((page) => page.address),
      );
    });
  }

  /** Saves what the pass has decided about addresses that brought no page, and lets go of them. */
  commitDecisions(claim: Claim, pass: AccountPass, done: OpenAddress[]): Promise<void> {
    return this.leases.commit(claim.lease, (tx) => this.save(tx, claim, pass, null, done));
  }

  async witnesses({ run }: Claim, chainId: string, accused: number[]): Promise<number[]> {
    const attempt = attemptsAfterFailure(await this.claims.state(this.db, run.id));
    const count = witnessCount(attempt >= this.config.runs.retry.maxAttempts);
    const synced = await this.rows.seqsIn(this.db, run.id, chainId, ['SYNCED'], SYNCED_WITNESS_POOL);
    const unfinished =
      synced.length < count
        ? await this.rows.seqsIn(this.db, run.id, chainId, ['PENDING', 'WAITING'], null)
        : [];
    return chooseWitnesses(
      synced,
      unfinished.filter((seq) => !accused.includes(seq)),
      count,
    );
  }

  /** A bridge has no probe, so its fetches stand for its health. Bad data says nothing of it. */
  async judgeProvider({ lease }: Claim, chain: Chain, error: ProviderError | null): Promise<void> {
    if (isFollowed(chain.config) || error?.kind === 'bad_data') return;
    await this.db.transaction(async (tx) => {
      await this.chainsRepository.setProviderError(tx, chain.id, error?.message ?? null);
      await this.leases.fence(tx, lease);
    });
  }

  private async save(
    tx: Transaction,
    { run }: Claim,
    pass: AccountPass,
    outcomes: (Outcome | null)[] | null,
    done: OpenAddress[],
  ): Promise<void> {
    await this.rows.save(tx, run.id, pass.unsaved());
    await this.claims.recordStep(tx, run.id, outcomes, pass.memory);
    await this.readers.close(
      tx,
      run.id,
      done.map(({ id }) => id),
    );
    tx.afterCommit(() => pass.markSaved());
  }
}
