import { type Asset, type Entry, groupBy, movementKey, placementKey } from '../../domain';
import { type Call, type FollowedAdapter, ProviderError, type Question } from '../../providers';
import type { Trial } from './trial';

/** Transactions of each kind that are verified together, as after a busy block. */
const VERIFIED_AT_ONCE = 10;

/** Tries on real transfers what the service does with one: verifying it, watching it, and reading its balance. */
export class TransferCheck {
  /** The newest transfers of each kind. Each asset, and the coin that contracts send, takes other calls to verify. */
  private readonly kinds: Entry[][];

  constructor(
    private readonly trial: Trial,
    private readonly adapter: FollowedAdapter,
    private readonly assets: Asset[],
    entries: Entry[],
  ) {
    const byKind = groupBy(entries, ({ asset, needsTrace }) => `${asset.id} ${String(needsTrace === true)}`);
    this.kinds = [...byKind.values()].map((kind) => kind.slice(-VERIFIED_AT_ONCE));
  }

  async run(): Promise<void> {
    const entry = await this.checkVerifying();
    await this.checkWatching(entry);
    await this.checkBalance(entry);
  }

  /** Gives a transfer to go on with, if possible one that has been verified. */
  private async checkVerifying(): Promise<Entry> {
    const { trial, kinds } = this;
    const all = kinds.flat();
    const quick = await trial.attempt('Verifying', 'FAILED', (call) =>
      this.verified('quickCheck', all, call),
    );
    const unproved = kinds.find((kind) => !kind.some((each) => quick?.includes(each)))?.at(-1);
    const entry = (unproved ?? quick?.at(-1)) as Entry;
    const full = await trial.quietly((call) => this.verified('fullCheck', [entry], call));
    const isInBlock = !(full instanceof ProviderError) && full.length > 0;

    const { txHash, blockHeight } = entry;
    if (quick && !unproved)
      trial.say('ok', 'Verifying', `It gives proof of transfers. Tried: ${all.length}.`);
    else if (quick) {
      // The service turns to the whole block where a transaction's own proof is lacking.
      const text = `It does not give proof of ${txHash}, which it lists in block ${blockHeight}. Use a node that keeps an index of transactions.`;
      trial.say(isInBlock ? 'warning' : 'FAILED', 'Verifying', text);
    }
    if (isInBlock) trial.say('ok', 'Disputes', `It gives all of block ${blockHeight} as proof.`);
    else {
      const why = full instanceof ProviderError ? ` ${full.message}` : '';
      trial.say('warning', 'Disputes', `It cannot settle one from all of block ${blockHeight}.${why}`);
    }
    return entry;
  }

  /** Those of the entries that the endpoint bears out. */
  private async verified(depth: 'quickCheck' | 'fullCheck', entries: Entry[], call: Call): Promise<Entry[]> {
    const transactions = [...groupBy(entries, placementKey).values()];
    const questions = transactions.map((own): Question => ({
      ...(own[0] as Entry),
      listings: own.map((movement) => ({ movement, listedBy: [] })),
    }));
    const answers = await this.adapter.checkers.ask(1, true, call, (checker, own) =>
      checker[depth]({ questions, assets: this.assets, anchor: null }, own),
    );
    if (answers instanceof ProviderError) throw answers;
    return transactions.flatMap((own, index) => {
      const shown = new Set(answers[index]?.entries.map(movementKey));
      return own.filter((entry) => shown.has(movementKey(entry)));
    });
  }

  private checkWatching({ txHash, blockHeight }: Entry): Promise<void> {
    const { transactions, inspect } = this.adapter;
    return this.step('Watching', `transaction ${txHash} by its hash`, async (call) => {
      const query = { txHash, sender: null, block: null, sinceHeight: blockHeight };
      const { results } = await transactions.lookUp([query], call);
      const { state } = await inspect(txHash, this.assets, call, [blockHeight]);
      return results[0]?.kind === 'mined' && state === 'MINED';
    });
  }

  private async checkBalance(entry: Entry): Promise<void> {
    const { balances } = this.adapter;
    if (balances.takesMinutes) {
      this.trial.say(
        'warning',
        'Balances',
        'They were not tried, since that keeps the node busy for minutes.',
      );
      return;
    }
    await this.step('Balances', `the balance of ${entry.address}`, async (call) => {
      const [reading] = await balances.read([entry], await balances.newestBlock?.(call), call);
      return typeof reading?.amount === 'bigint';
    });
  }

  private async step(topic: string, what: string, works: (call: Call) => Promise<boolean>): Promise<void> {
    const result = await this.trial.attempt(topic, 'warning', works);
    if (result === true) this.trial.say('ok', topic, `It gives ${what}.`);
    if (result === false) this.trial.say('warning', topic, `It does not give ${what}.`);
  }
}
