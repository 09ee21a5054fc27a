import { Injectable } from '@nestjs/common';
import { assetIdsOf, type Chain } from '../../domain';
import type { Sql, Transaction } from '../../platform/database';
import type { BalanceKey, NewAdjustment, OpeningAmount, Standing } from './balance';
import { AdjustmentsRepository } from './store/adjustments.repository';
import { BalanceChangesRepository } from './store/balance-changes.repository';
import { BalancesRepository } from './store/balances.repository';
import { OpeningsRepository } from './store/openings.repository';

const OPENINGS_AT_ONCE = 500;

/** The balances, for the modules that compare or correct them. */
@Injectable()
export class Books {
  constructor(
    private readonly balances: BalancesRepository,
    private readonly changes: BalanceChangesRepository,
    private readonly openings: OpeningsRepository,
    private readonly adjustments: AdjustmentsRepository,
  ) {}

  /** What the books say of each balance after its block, in the order of `wanted`. */
  standings(
    tx: Transaction,
    chain: Chain,
    wanted: (BalanceKey & { blockHeight: number })[],
  ): Promise<Standing[]> {
    return this.balances.standings(tx, chain, wanted);
  }

  hasAny(sql: Sql, assetId: number): Promise<boolean> {
    return this.balances.anyOfAsset(sql, assetId);
  }

  /** Skips a balance that has an adjustment, which may stand for the same funds. */
  async setOpenings(tx: Transaction, chain: Chain, openings: OpeningAmount[]): Promise<void> {
    if (openings.length === 0) return;
    await this.changes.foldAll(tx, assetIdsOf(chain));
    await this.openings.set(tx, chain, openings);
  }

  /**
   * Drops one batch of the opening amounts from this height on, which a later reconciliation reads anew. Call it after
   * the commit that replaced those blocks, until it gives false.
   */
  async dropSomeOpenings(tx: Transaction, chain: Chain, fromBlock: number): Promise<boolean> {
    await this.changes.foldAll(tx, assetIdsOf(chain));
    return (await this.openings.dropFrom(tx, chain, fromBlock, OPENINGS_AT_ONCE)) === OPENINGS_AT_ONCE;
  }

  adjust(tx: Transaction, adjustments: NewAdjustment[]): Promise<void> {
    return this.adjustments.insert(tx, adjustments);
  }

  /** Counts the adjustments that had this reason. */
  eraseReason(tx: Transaction, reason: string): Promise<number> {
    return this.adjustments.eraseReason(tx, reason);
  }
}
