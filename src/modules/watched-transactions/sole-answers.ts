import { Injectable } from '@nestjs/common';
import type { Chain } from '../../domain';
import type { Transaction } from '../../platform/database';
import { mayAnswer, type PaidFacts } from './look-ups/paid';
import { RelativesRepository } from './store/relatives.repository';
import { WatchesRepository } from './store/watches.repository';

/** Keeps several watches of one payment from each saying whether it was made. */
@Injectable()
export class SoleAnswers {
  constructor(
    private readonly watches: WatchesRepository,
    private readonly relatives: RelativesRepository,
  ) {}

  /**
   * Takes `paid` back from those of these watches that must not give it. Call it with the lock `watchCap`, once their
   * answers are stored and before they are shown.
   */
  async enforce(tx: Transaction, { assets }: Chain, ids: string[]): Promise<string[]> {
    const relativesOf = await this.relatives.of(tx, ids);
    const rows: (PaidFacts & { id: string })[] = await this.watches.findByIds(tx, [...relativesOf].flat(2));
    const unchecked = new Set(ids);
    const byId = new Map(rows.map((row) => [row.id, unchecked.has(row.id) ? { ...row, paid: null } : row]));
    const withheld: string[] = [];
    // A payment goes to the watch of its own transaction first.
    const ownFirst = rows.toSorted((a, b) => Number(a.replacedBy !== null) - Number(b.replacedBy !== null));
    for (const row of ownFirst.filter(({ id }) => unchecked.has(id))) {
      const relatives = (relativesOf.get(row.id) ?? []).flatMap((id) => byId.get(id) ?? []);
      if (mayAnswer(row, relatives, assets)) byId.set(row.id, row);
      else withheld.push(row.id);
    }
    await this.watches.withholdPaid(tx, withheld);
    return withheld;
  }
}
