import { Injectable } from '@nestjs/common';
import { type Chain, enabledAssets } from '../../../domain';
import { Database } from '../../../platform/database';
import { AddressBook } from '../../accounts';
import type { Standing } from '../../balances';
import { ComparedBooks } from '../compared-books';
import { differenceOf, type Item, positionOf } from '../reconciliation';
import { ItemsRepository } from '../store/items.repository';
import { ReconciliationsRepository } from '../store/reconciliations.repository';
import { SchedulesRepository } from '../store/schedules.repository';
import { type Change, ITEMS_AT_ONCE, type Step } from './step';
import { rereadTermsOf } from './reread-terms';

interface Comparison {
  before: Item;
  item: Item;
  standing: Standing;
}

interface Result {
  kept: Item[];
  counts: Change & { differing: number };
}

/** Compares the next few readings with the books, and keeps the ones that differ. */
@Injectable()
export class Comparing {
  constructor(
    private readonly db: Database,
    private readonly addressBook: AddressBook,
    private readonly books: ComparedBooks,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly items: ItemsRepository,
    private readonly schedules: SchedulesRepository,
  ) {}

  async step(step: Step<'comparing'>): Promise<void> {
    const { state, stage, chain } = step;
    const items = await this.items.list(this.db, state.id, stage.after, ITEMS_AT_ONCE);
    const standings = await this.db.transaction((tx) => this.books.standings(tx, chain, items));
    const comparisons = standings.map((standing, index) => {
      const before = items[index] as Item;
      return { before, item: { ...before, expected: String(standing.expected) }, standing };
    });
    const last = items.at(-1);
    const { kept, counts } =
      last?.expected === null ? await this.compareFirst(step, comparisons) : compareAgain(step, comparisons);

    await step.commit(async (tx) => {
      if (last) await this.items.keepOnly(tx, state.id, stage.after, positionOf(last), kept);
      if (last && items.length === ITEMS_AT_ONCE)
        return { ...counts, progress: { stage: { ...stage, after: positionOf(last) } } };
      return { ...counts, progress: { stage: counts.differing > 0 ? stage.next : { name: 'finishing' } } };
    });
  }

  private async compareFirst(
    { state, chain }: Step<'comparing'>,
    comparisons: Comparison[],
  ): Promise<Result> {
    const unmatched = comparisons.filter(
      (each) => differenceOf(each.item) !== 0n || needsEarlierOpening(each),
    );
    const doubtful = await this.stillActive(chain, unmatched);
    const checked = comparisons.length - unmatched.length + doubtful.length;
    const counts = { checked: state.checked + checked, differing: state.differing + doubtful.length };
    if (doubtful.length === 0) return { kept: [], counts };

    const previous = await this.reconciliations.lastCompleted(this.db, chain.id);
    const checkedHeight = previous?.blockHeight ?? (await this.schedules.firstHeight(this.db, chain.id));
    const earlier = previous
      ? await this.items.findLike(
          this.db,
          previous.id,
          doubtful.map(({ item }) => item),
        )
      : [];
    const byPosition = new Map(earlier.map((item) => [positionOf(item).join(), item]));
    const kept = doubtful.map(({ item, standing: { adjustedHeight } }) => {
      const past = { checkedHeight, adjustedHeight, before: byPosition.get(positionOf(item).join()) };
      return { ...item, ...rereadTermsOf(item, past, state.trigger) };
    });
    return { kept, counts };
  }

  /** Leaves out addresses and assets that were disabled since the reading. They lack their newest blocks until enabled again. */
  private async stillActive(chain: Chain, comparisons: Comparison[]): Promise<Comparison[]> {
    const owners = await this.addressBook.findBare(
      this.db,
      chain.id,
      comparisons.map(({ item }) => item.address),
    );
    const addressIds = new Set(owners.flatMap(({ id, active }) => (active ? id : [])));
    const assetIds = new Set(enabledAssets(chain).map(({ id }) => id));
    return comparisons.filter(({ item }) => addressIds.has(item.addressId) && assetIds.has(item.assetId));
  }
}

function compareAgain({ state }: Step<'comparing'>, comparisons: Comparison[]): Result {
  const kept = comparisons.flatMap(({ item }) => (differenceOf(item) === 0n ? [] : item));
  const healed = comparisons.filter(
    ({ before, item }) => differenceOf(before) !== 0n && differenceOf(item) === 0n,
  );
  return {
    kept,
    counts: {
      healed: state.healed + healed.length,
      differing: state.differing - comparisons.length + kept.length,
    },
  };
}

/** After a `fromBlock` is lowered, the opening amount could hide a deposit that should have been announced. */
function needsEarlierOpening({ item, standing }: Comparison): boolean {
  return (standing.unexplainedHeight ?? 0) >= Math.max(1, item.fromBlock);
}
