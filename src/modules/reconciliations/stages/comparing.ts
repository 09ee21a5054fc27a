import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database';
import { Books } from '../../balances';
import { differenceOf, type Item, positionOf } from '../reconciliation';
import { ItemsRepository } from '../store/items.repository';
import { ReconciliationsRepository } from '../store/reconciliations.repository';
import { SchedulesRepository } from '../store/schedules.repository';
import { ITEMS_AT_ONCE, type Step } from './step';
import { suspicionOf } from './suspicion';

/** Compares the next few readings with the books, and keeps those that differ. */
@Injectable()
export class Comparing {
  constructor(
    private readonly db: Database,
    private readonly books: Books,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly items: ItemsRepository,
    private readonly schedules: SchedulesRepository,
  ) {}

  async step(step: Step<'comparing'>): Promise<void> {
    const { state, stage, chain } = step;
    const items = await this.items.list(this.db, state.id, stage.after, ITEMS_AT_ONCE);
    const expected = await this.books.expected(this.db, chain, items);
    const compared = items.map((item, index) => ({ ...item, expected: String(expected[index]) }));
    const differing = compared.filter((item) => differenceOf(item) !== 0n);
    const last = items.at(-1);
    const isFirst = last?.expected === null;
    const kept = isFirst ? await this.withSuspicions(step, differing) : differing;
    const matched = items.length - kept.length;

    await step.commit(async (tx) => {
      if (last) await this.items.keepOnly(tx, state.id, stage.after, positionOf(last), kept);
      const counts = isFirst
        ? { checked: state.checked + items.length, differing: state.differing + kept.length }
        : { healed: state.healed + matched, differing: state.differing - matched };
      if (last && items.length === ITEMS_AT_ONCE)
        return { ...counts, progress: { stage: { ...stage, after: positionOf(last) } } };
      return { ...counts, progress: { stage: counts.differing > 0 ? stage.next : { name: 'finishing' } } };
    });
  }

  private async withSuspicions({ state, chain }: Step<'comparing'>, items: Item[]): Promise<Item[]> {
    if (items.length === 0) return [];
    const previous = await this.reconciliations.lastCompleted(this.db, chain.id);
    const before = previous ? await this.items.findLike(this.db, previous.id, items) : [];
    const byPosition = new Map(before.map((item) => [positionOf(item).join(), item]));
    const past = {
      previous: previous?.progress ?? null,
      firstHeight: await this.schedules.firstHeight(this.db, chain.id),
    };
    return items.map((item) => ({
      ...item,
      ...suspicionOf(item, byPosition.get(positionOf(item).join()), past, state.trigger),
    }));
  }
}
