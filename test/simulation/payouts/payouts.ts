import type { Client } from 'pg';
import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import { SETTLE_MS } from '../progress';
import type { Random, World } from '../random';
import { PayoutOracle } from './payout-oracle';
import { Sender } from './sender';
import type { Owed, Wallet } from './wallet';

const UNIT = 100_000n;

/** An exchange's withdrawals, paid by two careless senders that share a wallet. Each has a replica of its own. */
export class Payouts {
  private readonly senders: [Sender, Sender];
  private readonly oracle: PayoutOracle;
  private readonly random: Random;
  private readonly inProgress = new Set<Promise<unknown>>();
  /** While the senders are stopped: what they will pay when they start again. */
  private putOff: Owed[][] | undefined;
  private readonly wrong = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly wallet: Wallet,
    db: Client,
    private readonly replica: (index: number) => Api,
  ) {
    this.oracle = new PayoutOracle(db, wallet.pool);
    this.random = world.stream('payouts');
    const senderAt = (index: number) =>
      new Sender(world, `sender ${index}`, () => replica(index), wallet, this.oracle);
    this.senders = [senderAt(0), senderAt(1)];
  }

  step(): void {
    const { random } = this;
    const fires = (name: string, odds: number) => this.world.faults.fires(name, random, odds);
    if (fires('new withdrawals', 0.3)) this.pay(this.newWithdrawals());
    const sender = random.pick(this.senders);
    const { accepted } = this.oracle;
    if (accepted.length > 0 && fires('payout repeated for no reason', 0.08))
      this.begin(sender.pay(random.pick(accepted).owed));

    const waiting = sender.waiting();
    if (waiting.length === 0) return;
    const stuck = random.pick(waiting);
    // A bump may leave a withdrawal out.
    const bumped = stuck.owed.slice(stuck.owed.length > 1 ? random.between(0, 1) : 0);
    if (fires('fee bump', 0.3)) this.begin(sender.pay(bumped, stuck));
    if (fires('cancellation', 0.25)) this.begin(sender.cancel(stuck));
    if (fires('collision', 0.2)) this.begin(sender.pay(this.newWithdrawals(), stuck));
    if (fires('impatient retry', 0.15)) this.begin(sender.pay(stuck.owed));
  }

  /** Pays again for each delivery of `withdrawal.unpaid`, however late or repeated. */
  hear({ type, data }: { type: string; data: any }): void {
    if (!type.startsWith('withdrawal.')) return;
    for (const each of this.oracle.checkEvent(data)) this.wrong.add(each);
    if (type === 'withdrawal.unpaid') this.pay([this.oracle.owed.get(data.reference)!]);
  }

  /** Both senders pay the same withdrawals at once, each in a transaction of its own. */
  async race(owed = this.newWithdrawals()): Promise<void> {
    await Promise.all(this.senders.map((sender) => sender.pay(owed)));
  }

  async stop(): Promise<void> {
    this.putOff = [];
    await Promise.all(this.inProgress);
  }

  async repeatAttempts(api: Api): Promise<void> {
    for (const signed of this.oracle.accepted) await this.senders[0].repeat(signed, api);
  }

  resume(): void {
    const { putOff = [] } = this;
    this.putOff = undefined;
    for (const owed of putOff) this.pay(owed);
  }

  async checkInvariants(): Promise<string[]> {
    return [...this.wrong, ...(await this.oracle.checkInvariants())];
  }

  /** Mines what was sent, and cancels the rest, until every withdrawal is paid. Gives what is wrong then. */
  async finish(hasLiar: boolean): Promise<string[]> {
    const { pool } = this.wallet;
    let wrong: string[] = [];
    await until(async () => {
      pool.drain();
      for (const sender of this.senders) for (const signed of sender.waiting()) await sender.cancel(signed);
      pool.drain();
      const listed = await this.replica(0).all('withdrawals');
      wrong = this.oracle.checkOutcome(listed, hasLiar);
      if (this.inProgress.size > 0) wrong.push('a sender still waits for an answer');
      const isOver = ({ status }: { status: string }) => status === 'PAID' || status === 'NEEDS_REVIEW';
      return this.inProgress.size === 0 && listed.length === this.oracle.owed.size && listed.every(isOver);
    }, SETTLE_MS).catch((error: unknown) =>
      wrong.push(`the withdrawals did not end: ${String(error).slice(0, 80)}`),
    );
    return [...(await this.checkInvariants()), ...wrong];
  }

  private pay(owed: Owed[]): void {
    if (this.putOff) this.putOff.push(owed);
    else if (this.world.faults.fires('two senders race', this.random, 0.3)) this.begin(this.race(owed));
    else this.begin(this.random.pick(this.senders).pay(owed));
  }

  /** One withdrawal, or a batch. */
  private newWithdrawals(): Owed[] {
    const { random, wallet, oracle } = this;
    const asset = random.pick(Object.keys(wallet.decimals));
    return Array.from({ length: random.chance(0.6) ? 1 : random.between(2, 4) }, (_, place) => {
      // Many withdrawals have the same terms, but not in one batch, where a liar's seed would take them for a doubled transfer.
      const rawAmount = UNIT * BigInt(2 * place + random.between(1, 2));
      const reference = `withdrawal-${oracle.owed.size}`;
      const owed = { reference, to: random.pick(wallet.payees), asset, rawAmount };
      oracle.owed.set(reference, owed);
      return owed;
    });
  }

  private begin(work: Promise<void>): void {
    const ending = work
      .catch((error: unknown) => this.wrong.add(`a sender gave up: ${String(error)}`))
      .finally(() => this.inProgress.delete(ending));
    this.inProgress.add(ending);
  }
}
