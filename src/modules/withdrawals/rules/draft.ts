import type { Link, Result, StoredWithdrawal } from '../withdrawal';
import type { Claimant } from './shares';

/** Some withdrawals in memory, with the changes to their links that are yet to be stored. */
export class Draft {
  readonly changed = new Map<StoredWithdrawal, Set<Link>>();
  readonly dropped: { withdrawal: StoredWithdrawal; link: Link }[] = [];
  /** The payments that were not known before. */
  readonly paid: { withdrawal: StoredWithdrawal; link: Link }[] = [];
  private readonly byHash = new Map<string, Map<StoredWithdrawal, Link>>();

  constructor(readonly withdrawals: StoredWithdrawal[]) {
    for (const withdrawal of withdrawals)
      for (const link of withdrawal.links) this.linksOf(link.txHash).set(withdrawal, link);
  }

  linksOf(txHash: string): Map<StoredWithdrawal, Link> {
    const links = this.byHash.get(txHash) ?? new Map<StoredWithdrawal, Link>();
    this.byHash.set(txHash, links);
    return links;
  }

  /** Those with a right to a transaction's payments, in ranks: a payment never moves, and goes first to those that name it. */
  claimantsOf(txHash: string): Claimant[][] {
    const links = [...this.linksOf(txHash)];
    const where = (test: (link: Link) => boolean): Claimant[] =>
      links.filter(([, link]) => test(link)).map(([withdrawal]) => withdrawal);
    return [where(({ result }) => result === 'PAID'), where(({ isAttempt }) => isAttempt)];
  }

  /** Changes a link, or adds one. */
  put(withdrawal: StoredWithdrawal, txHash: string, fields: Partial<Link> & { result: Result }): void {
    const known = this.linksOf(txHash).get(withdrawal);
    const link = known ?? {
      txHash,
      isAttempt: false,
      result: fields.result,
      height: null,
      isResolved: false,
    };
    if (!known) {
      withdrawal.links.push(link);
      this.linksOf(txHash).set(withdrawal, link);
    }
    if (fields.result === 'PAID' && known?.result !== 'PAID') this.paid.push({ withdrawal, link });
    Object.assign(link, fields);
    this.touch(withdrawal).add(link);
  }

  drop(withdrawal: StoredWithdrawal, link: Link): void {
    withdrawal.links = withdrawal.links.filter((each) => each !== link);
    this.linksOf(link.txHash).delete(withdrawal);
    this.touch(withdrawal).delete(link);
    this.dropped.push({ withdrawal, link });
  }

  /** Has the withdrawal's status decided again. */
  touch(withdrawal: StoredWithdrawal): Set<Link> {
    const links = this.changed.get(withdrawal) ?? new Set();
    this.changed.set(withdrawal, links);
    return links;
  }
}
