import { Injectable } from '@nestjs/common';
import { type Asset, cursorsOf, groupBy, toBlockRef } from '../../../domain';
import { Database } from '../../../platform/database';
import type { BalanceReading } from '../../../providers';
import type { OpeningAmount } from '../../balances';
import { ChainsService } from '../../chains';
import { StaleReadError } from '../../ledger';
import { ComparedBooks } from '../compared-books';
import { BEFORE_ALL_ITEMS, type Item, positionOf, type Stage } from '../reconciliation';
import { ItemsRepository } from '../store/items.repository';
import type { Step } from './step';

/** Storing an opening amount adds its balance up anew, under the lock that folding needs. */
const OPENINGS_AT_ONCE = 500;
const MAX_HEIGHTS_AT_ONCE = 20;

/** Gives differing balances the amount that they had just before their `fromBlock`, where the chain can tell. */
@Injectable()
export class Opening {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly books: ComparedBooks,
    private readonly items: ItemsRepository,
  ) {}

  /** Goes from the newest block down, and stops at the first whose state is gone. */
  async step(step: Step<'opening'>): Promise<void> {
    const { state, stage, chain } = step;
    const items = await this.items.byOpeningHeight(this.db, state.id, stage.after, OPENINGS_AT_ONCE);
    const groups = [...groupBy(items, ({ openingHeight }) => openingHeight)].slice(0, MAX_HEIGHTS_AT_ONCE);
    const openings: OpeningAmount[] = [];
    let next: Stage = {
      name: 'comparing',
      after: BEFORE_ALL_ITEMS,
      next: { name: 'rereading', reach: 'recent', endpoint: chain.config.rpc.length, reads: null },
    };
    let position: typeof stage.after = null;
    for (const [height, atHeight] of groups) {
      const readings = await this.read(step, height, atHeight);
      for (const [index, { assetId, address }] of atHeight.entries()) {
        const { amount = null, timeMs = 0 } = readings[index] ?? {};
        if (amount !== null) openings.push({ assetId, address, amount, height, timeMs });
      }
      position =
        readings.includes(undefined) && step.balances.readPast
          ? null
          : [height, ...positionOf(atHeight.at(-1) as Item)];
      if (!position) break;
    }
    if (position) next = { name: 'opening', after: position };
    await step.commit(async (tx) => {
      await this.books.setOpenings(tx, chain, openings);
      // A reorg that commits after this drops the openings itself, since that waits for the balances' lock.
      if ((await this.chains.find(tx, chain.id))?.revision !== chain.revision)
        throw new StaleReadError(`${chain.id} changed during a read.`);
      return { progress: { stage: next } };
    });
  }

  /** Undefined where the chain cannot tell. */
  private async read(
    { chain, balances, call }: Step<'opening'>,
    height: number,
    items: Item[],
  ): Promise<(BalanceReading | undefined)[]> {
    // A balance that was read before its `fromBlock` is its own opening amount, unless other endpoints could be asked too.
    const isAtHand = ({ blockHeight }: Item): boolean =>
      blockHeight === height && chain.config.rpc.length === 1;
    const holdings = items
      .filter((item) => !isAtHand(item))
      .map(({ address, assetId }) => ({
        address,
        asset: chain.assets.find(({ id }) => id === assetId) as Asset,
      }));
    const anchor = toBlockRef(cursorsOf(chain).confirmed);
    const past = (
      holdings.length > 0 ? await balances.readPast?.(holdings, height, anchor, call) : []
    )?.values();
    return items.map((item) =>
      isAtHand(item)
        ? { amount: BigInt(item.onChain ?? 0), height, timeMs: item.blockTime.getTime() }
        : past?.next().value,
    );
  }
}
