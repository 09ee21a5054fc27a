import { Injectable } from '@nestjs/common';
import type { Chain } from '../../domain';
import { Config } from '../../platform/config';
import type { Sql, Transaction } from '../../platform/database';
import { LookUpJob } from './look-ups/look-up.job';
import { believedSpends, mayBeMined, type Outcome, outcomeOf } from './outcome';
import { UnjudgedRepository } from './store/unjudged.repository';
import type { WatchEntity } from './store/watch.entity';
import { WatchesRepository } from './store/watches.repository';
import { WatchAnnouncer } from './watch-announcer';

/** The watch of a transaction that is to pay withdrawals. */
export interface Attempt extends Outcome {
  txHash: string;
  mayBeMined: boolean;
  /** It is in a block that is not final yet. */
  isIncluded: boolean;
  /** A replacement that is not final yet. */
  rivalHash: string | null;
  /** Its nonce or inputs. They are the caller's word until the signed transaction or a node has shown them. */
  spends: string[];
  isSigned: boolean;
  /** Set if it relays a signed call. Empty if it is not known which. */
  relayedCall: string | undefined;
}

/** What withdrawals need of watches. */
@Injectable()
export class AttemptWatches {
  constructor(
    private readonly watches: WatchesRepository,
    private readonly unjudged: UnjudgedRepository,
    private readonly announcer: WatchAnnouncer,
    private readonly lookUps: LookUpJob,
    private readonly config: Config,
  ) {}

  async find(sql: Sql, chain: Chain, txHashes: string[]): Promise<Attempt[]> {
    return (await this.watches.findByHashes(sql, chain.id, txHashes)).map((row) => toAttempt(row, chain));
  }

  /** Calls the listener when this replica has changed what an attempt proves. */
  onChange(listener: () => void): void {
    this.lookUps.onAttemptChange = listener;
  }

  chainsWithChanged(chainIds: string[]): Promise<string[]> {
    return this.unjudged.chainsAmong(chainIds);
  }

  /** Some attempts that have changed since they were last taken, which carry about this many withdrawals. Needs the chain's lock. */
  async takeChanged(tx: Transaction, chain: Chain, withdrawals: number): Promise<Attempt[]> {
    const revisions = await this.unjudged.take(tx, chain.id, withdrawals);
    const rows = await this.watches.findByIds(tx, [...revisions.keys()]);
    // A reorg since the look-up has found no result to take back.
    const stale = rows.filter(
      ({ id, endedHeight }) =>
        endedHeight !== null && (revisions.get(id) ?? chain.revision) !== chain.revision,
    );
    await this.restart(
      tx,
      chain.id,
      stale.map(({ txHash }) => txHash),
      chain.confirmedHeight,
    );
    return rows.filter((row) => !stale.includes(row)).map((row) => toAttempt(row, chain));
  }

  /** Watches an attempt again from this block on, if its watch has been deleted. */
  async restore(tx: Transaction, chainId: string, txHash: string, blockHeight: number): Promise<void> {
    const [row] = await this.watches.findByHashes(tx, chainId, [txHash]);
    if (!row?.carries) await this.restart(tx, chainId, [txHash], blockHeight);
  }

  /** Watches these attempts anew from this block on, even if their watches were deleted. The cap does not apply. */
  async restart(
    tx: Transaction,
    chainId: string,
    txHashes: string[],
    blockHeight: number | null,
  ): Promise<void> {
    if (txHashes.length === 0) return;
    const starts = txHashes.map((txHash) => ({ txHash, blockHeight }));
    const { ttlMs } = this.config.watches;
    await this.announcer.announce(
      tx,
      await this.watches.start(tx, chainId, starts, ttlMs, { asAttempts: true }),
    );
    tx.afterCommit(() => this.lookUps.wake());
  }
}

function toAttempt(row: WatchEntity, { assets }: Chain): Attempt {
  const { txHash, rivalHash, request, isSigned } = row;
  return {
    ...outcomeOf(row, assets),
    txHash,
    mayBeMined: mayBeMined(row),
    isIncluded: row.status === 'INCLUDED',
    rivalHash,
    isSigned,
    spends: believedSpends(row),
    relayedCall: request?.isRelayed ? (request.relayedCall ?? '') : undefined,
  };
}
