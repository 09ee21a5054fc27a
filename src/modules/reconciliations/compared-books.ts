import { Injectable } from '@nestjs/common';
import { type Chain, sharedBalanceOf } from '../../domain';
import type { Transaction } from '../../platform/database';
import { Books, type NewAdjustment, type OpeningAmount, type Standing } from '../balances';

type Wanted = Parameters<Books['standings']>[2];

/** The books by the balances that the chain has, where two assets may share one. */
@Injectable()
export class ComparedBooks {
  constructor(private readonly books: Books) {}

  /** In the order of `wanted`. */
  async standings(tx: Transaction, chain: Chain, wanted: Wanted): Promise<Standing[]> {
    const shared = sharedBalanceOf(chain);
    const ofCoin = wanted.filter(({ assetId }) => assetId === shared?.coin.id);
    const ofToken = shared ? ofCoin.map((each) => ({ ...each, assetId: shared.token.id })) : [];
    // One statement, so that both parts of a balance are of the same moment.
    const standings = await this.books.standings(tx, chain, [...wanted, ...ofToken]);
    const others = new Map(ofCoin.map((each, index) => [each, standings[wanted.length + index]]));
    return wanted.map((each, index) => joined(standings[index] as Standing, others.get(each)));
  }

  /** The token of a shared balance opens at nothing, in the same block, since the coin's amount includes its earlier rows. */
  async setOpenings(tx: Transaction, chain: Chain, openings: OpeningAmount[]): Promise<void> {
    const shared = sharedBalanceOf(chain);
    if (!shared) return this.books.setOpenings(tx, chain, openings);
    const { coin, token } = shared;
    const ofCoin = openings.filter(({ assetId }) => assetId === coin.id);
    const keys = ofCoin.map((each) => ({ ...each, blockHeight: each.height }));
    const standings = await this.standings(tx, chain, keys);
    // The books give no opening to a balance that has an adjustment, and half of one would be wrong.
    const pairs = ofCoin
      .filter((_opening, index) => standings[index]?.adjustedHeight === null)
      .flatMap((each) => [each, { ...each, assetId: token.id, amount: 0n }]);
    const others = openings.filter(({ assetId }) => assetId !== coin.id && assetId !== token.id);
    return this.books.setOpenings(tx, chain, [...others, ...pairs]);
  }

  /** The token of a shared balance is adjusted by nothing, so that its rows which are found later have one to correct. */
  adjust(tx: Transaction, chain: Chain, adjustments: NewAdjustment[]): Promise<void> {
    const shared = sharedBalanceOf(chain);
    const ofCoin = adjustments.filter(({ assetId }) => assetId === shared?.coin.id);
    const ofToken = shared ? ofCoin.map((each) => ({ ...each, assetId: shared.token.id, amount: 0n })) : [];
    return this.books.adjust(tx, [...adjustments, ...ofToken]);
  }
}

function joined(a: Standing, b: Standing | undefined): Standing {
  if (!b) return a;
  return {
    expected: a.expected + b.expected,
    held: a.held + b.held,
    adjustedHeight: later(a.adjustedHeight, b.adjustedHeight),
    unexplainedHeight: later(a.unexplainedHeight, b.unexplainedHeight),
  };
}

function later(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}
