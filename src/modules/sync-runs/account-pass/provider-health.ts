import { Injectable } from '@nestjs/common';
import { type Chain, isFollowed } from '../../../domain';
import type { ProviderError } from '../../../providers';
import { ChainProgress } from '../../chains';
import { Ledger, type LedgerWriter, StaleReadError } from '../../ledger';
import { ProviderFailuresRepository } from '../store/provider-failures.repository';
import { ProviderPausesRepository } from '../store/provider-pauses.repository';
import type { RunTurn } from '../worker/run-turn';
import { OUTAGE_STREAK } from './account-pass';

const MAX_PAUSE_MS = 60_000;

/** A chain that is not followed has no polls, so its fetches set its status. On a followed one this does nothing. */
@Injectable()
export class ProviderHealth {
  constructor(
    private readonly ledger: Ledger,
    private readonly progress: ChainProgress,
    private readonly failures: ProviderFailuresRepository,
    private readonly pauses: ProviderPausesRepository,
  ) {}

  /** Marks the chain as down with this error, or as up with null. */
  async record(turn: RunTurn, chain: Chain, error: ProviderError | null): Promise<void> {
    await this.commit(turn, chain, ({ tx }) =>
      this.progress.setProviderError(tx, chain.id, error?.message ?? null),
    );
  }

  /** Notes a retryable failure in the run of one address. Enough addresses failing in a row make an outage. */
  async recordAddressFailure(
    turn: RunTurn,
    chain: Chain,
    addressId: string,
    error: ProviderError,
  ): Promise<void> {
    await this.commit(turn, chain, async ({ tx }) => {
      if ((await this.failures.add(tx, chain.id, addressId)) >= OUTAGE_STREAK)
        await this.progress.setProviderError(tx, chain.id, error.message);
    });
  }

  /**
   * Notes that a provider rejects our requests. The first run to meet the rejection fails, so that it is reported. A
   * later automatic run pauses all runs on that provider instead, and gets back how long it must wait.
   */
  recordRejection(turn: RunTurn, chain: Chain, error: ProviderError): Promise<number | undefined> {
    return this.commit(turn, chain, async ({ tx, chain: chainNow }) => {
      await this.progress.setProviderError(tx, chain.id, error.message);
      // The rejection is known too if it was when the fetch began: a slow one may arrive after the key works again.
      const isKnown = [chain, chainNow].some(
        (each) => each.status === 'DOWN' && each.lastError === error.message,
      );
      if (!turn.run.automatic || !isKnown) return undefined;
      const pauseMs = Math.min(chain.config.syncEveryMs ?? MAX_PAUSE_MS, MAX_PAUSE_MS);
      await this.pauses.pause(tx, chain.id, pauseMs);
      // The run waits longer than the pause, so that other addresses go first: the provider may reject only this one.
      return 2 * pauseMs;
    });
  }

  private async commit<T>(
    { lease }: RunTurn,
    chain: Chain,
    work: (writer: LedgerWriter) => Promise<T>,
  ): Promise<T | undefined> {
    if (isFollowed(chain.config)) return undefined;
    try {
      return await this.ledger.commit({ lease, chain }, work);
    } catch (failure) {
      // The chain was disabled or changed meanwhile, so this says nothing about it any more.
      if (failure instanceof StaleReadError) return undefined;
      throw failure;
    }
  }
}
