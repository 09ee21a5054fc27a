import type { Client } from 'pg';
import { areRivals, type Pool } from './pool';
import type { Owed, Signed } from './wallet';

/** Judges what the service says of withdrawals by what the chain did. Each check gives what is wrong, in words. */
export class PayoutOracle {
  readonly owed = new Map<string, Owed>();
  /** The transactions that the service has let the sender send. Any of them may still be sent. */
  readonly accepted: Signed[] = [];

  constructor(
    private readonly db: Client,
    private readonly pool: Pool<unknown>,
  ) {}

  /** What must hold at every moment. */
  async checkInvariants(): Promise<string[]> {
    // An attempt that is accepted during the query may be missing from its snapshot.
    const accepted = [...this.accepted];
    const { rows } = await this.db.query('SELECT reference, status FROM withdrawals');
    return rows.flatMap(({ reference, status }) => this.checkStatus(reference, status, accepted));
  }

  /** An event shows a status that may have lasted too briefly for `checkInvariants`. */
  checkEvent({
    reference,
    status,
    attempts,
  }: {
    reference: string;
    status: string;
    attempts: any[];
  }): string[] {
    const untilThen = this.accepted.filter(({ hash }) => attempts.some(({ txHash }) => txHash === hash));
    return this.checkStatus(reference, status, untilThen);
  }

  /** What must hold in the end, of the withdrawals as the API lists them. Only a liar excuses a review. */
  checkOutcome(listed: any[], hasLiar: boolean): string[] {
    const mined = this.pool.mined();
    return [...this.owed.values()].flatMap((owed) => {
      const paidBy = mined.filter(({ pays }) => pays.includes(owed)).map(({ hash }) => hash);
      const withdrawal = listed.find(({ reference }) => reference === owed.reference);
      if (paidBy.length > 1) return `paid more than once: ${owed.reference}, by ${paidBy.join(' and ')}`;
      const isRight =
        withdrawal?.status === 'PAID' && paidBy.length === 1 && withdrawal.paidBy.join() === paidBy[0];
      if (isRight || (hasLiar && withdrawal?.status === 'NEEDS_REVIEW')) return [];
      return `${owed.reference} was paid by ${paidBy[0] ?? 'nothing'}, and ends as ${JSON.stringify(withdrawal)}`;
    });
  }

  private checkStatus(reference: string, status: string, accepted: Signed[]): string[] {
    const [owed, final] = [this.owed.get(reference)!, this.pool.final()];
    if (status === 'PAID' && !final.some(({ pays }) => pays.includes(owed)))
      return [`${reference} is PAID without a final payment`];
    const isDead = (attempt: Signed) =>
      final.some((each) => (each === attempt ? !each.pays.includes(owed) : areRivals(each, attempt)));
    const live = accepted.filter(
      (attempt) => status === 'UNPAID' && attempt.owed.includes(owed) && !isDead(attempt),
    );
    return live.map(({ hash }) => `${reference} is UNPAID, and ${hash} can pay it or has`);
  }
}
