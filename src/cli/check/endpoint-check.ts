import { type Asset, type Entry, movementKey } from '../../domain';
import {
  type Call,
  type FollowedAdapter,
  ProviderError,
  PrunedError,
  type RangeReader,
} from '../../providers';
import { msToMake, readSample, type Sample } from './sample';
import type { Trial } from './trial';

const HOUR_MS = 3_600_000;
const SAMPLE_BLOCKS = 64;
const HISTORY_DEPTHS = [1000, 100_000, 10_000_000];

/** Tries one endpoint of a followed chain, in the order in which the service needs things of it. */
export class EndpointCheck {
  private readonly assets: Asset[];
  private readonly adapter: FollowedAdapter;
  private readonly reader: RangeReader;

  constructor(private readonly trial: Trial) {
    this.assets = trial.chain.assets.filter(({ enabled }) => enabled).map((asset, id) => ({ ...asset, id }));
    this.adapter = trial.open(this.assets).followed(trial.chain.id);
    this.reader = this.adapter.ranges;
  }

  async run(): Promise<void> {
    await this.checkSetUp();
    const final = this.trial.hasFailed ? undefined : await this.checkHead();
    const sample = final === undefined ? undefined : await this.checkBlocks(final);
    if (final === undefined || !sample) return;

    const entry = sample.entries.findLast(({ txHash, blockHash }) => txHash !== blockHash);
    if (entry) await this.checkTransaction(entry);
    else
      this.trial.say(
        'warning',
        'Transactions',
        'Verifying, watching and balances were not tried, since those blocks moved no listed asset.',
      );
    await this.checkHistory(final);
    await this.checkLimits(sample);
  }

  /** Each asset is tried by itself, so that one run names every mistake. */
  private async checkSetUp(): Promise<void> {
    const { trial } = this;
    const probe = (topic: string, assets: Asset[]): Promise<number | undefined> =>
      trial.attempt(topic, 'FAILED', async (call) => {
        const [head] = await trial.open(assets).followed(trial.chain.id).probe(call);
        if (head instanceof ProviderError) throw head;
        return head;
      });
    if ((await probe('Network', [])) === undefined) return;
    trial.say('ok', 'Network', 'It is the configured one.');

    for (const asset of this.assets) {
      const { symbol } = asset;
      if ((await probe(symbol, [asset])) === undefined) continue;
      trial.say('ok', symbol, this.summaryOf(asset));
      const warnings = await trial.attempt(symbol, 'warning', async (call) =>
        this.adapter.assetWarnings?.([asset], call),
      );
      for (const warning of warnings ?? []) trial.say('warning', symbol, warning);
    }
  }

  private summaryOf({ native, decimals, checkDecimals }: Asset): string {
    const { traces } = this.trial.chain as { traces?: boolean };
    if (native && traces !== undefined)
      return traces
        ? 'It shows the coins that contracts send.'
        : 'Coins that contracts send are not looked for, since traces is off.';
    const isChecked = !native && checkDecimals !== false && this.adapter.readDecimals;
    return isChecked ? `It has ${decimals} decimals on the chain too.` : 'It can be read.';
  }

  /** Gives the highest final block. */
  private checkHead(): Promise<number | undefined> {
    return this.trial.attempt('Head', 'FAILED', async (call) => {
      const tip = await this.reader.tip(null, call);
      const { head } = tip;
      const final = (await this.adapter.forks?.finalHeights(tip, call))?.confirmable ?? head;
      if (final < head)
        await readSample(this.reader, { fromBlock: head, toBlock: head }, this.assets, call, false);
      const ageMs = Date.now() - ((await this.adapter.headTimeMs(call)) ?? Date.now());
      if (ageMs <= Math.max(HOUR_MS, this.trial.chain.stallAfterMs))
        this.trial.say('ok', 'Head', `It is at block ${head}, and final up to ${final}.`);
      else {
        // Only a warning on a private network, which may make no blocks for hours.
        const text = `Its newest block, ${head}, is ${Math.round(ageMs / HOUR_MS)} h old. Check that the node is in sync.`;
        this.trial.say(this.trial.isOnPresetNetwork ? 'FAILED' : 'warning', 'Head', text);
      }
      return final;
    });
  }

  private async checkBlocks(final: number): Promise<Sample | undefined> {
    const range = { fromBlock: Math.max(0, final - SAMPLE_BLOCKS + 1), toBlock: final };
    const sample = await this.trial.attempt('Blocks', 'FAILED', (call) =>
      readSample(this.reader, range, this.assets, call),
    );
    if (!sample) return undefined;
    const {
      fromBlock,
      toBlock,
      entries,
      gapReasons: [gap],
    } = sample;
    if (gap) this.trial.say('warning', 'Blocks', `A part of the newest final ones cannot be read. ${gap}`);
    else
      this.trial.say(
        'ok',
        'Blocks',
        `${fromBlock} to ${toBlock} were decoded, for a sample of addresses. Transfers found: ${entries.length}.`,
      );
    return sample;
  }

  private async checkTransaction(entry: Entry): Promise<void> {
    const { trial, assets } = this;
    const { checkers, transactions, inspect, balances } = this.adapter;
    const { txHash, blockHeight } = entry;
    const step = async (
      topic: string,
      level: 'FAILED' | 'warning',
      what: string,
      works: (call: Call) => Promise<boolean>,
    ): Promise<void> => {
      const result = await trial.attempt(topic, level, works);
      if (result === true) trial.say('ok', topic, `It gives ${what}.`);
      if (result === false)
        trial.say(
          level,
          topic,
          `It does not give ${what}, which it lists in block ${blockHeight}. Use a node that keeps an index of transactions.`,
        );
    };

    await step('Verifying', 'FAILED', `proof of ${txHash}`, async (call) => {
      const request = {
        questions: [{ ...entry, listings: [{ movement: entry, listedBy: [] }] }],
        assets,
        anchor: null,
      };
      const answer = await checkers.ask(1, true, call, (checker, own) => checker.quickCheck(request, own));
      if (answer instanceof ProviderError) throw answer;
      return answer[0]?.entries.some((each) => movementKey(each) === movementKey(entry)) ?? false;
    });
    await step('Watching', 'warning', 'that transaction by its hash', async (call) => {
      const query = { txHash, sender: null, block: null, sinceHeight: blockHeight };
      const { results } = await transactions.lookUp([query], call);
      const { state } = await inspect(txHash, assets, call, [blockHeight]);
      return results[0]?.kind === 'mined' && state === 'MINED';
    });
    if (balances.takesMinutes)
      trial.say('warning', 'Balances', 'They were not tried, since that keeps the node busy for minutes.');
    else {
      await step('Balances', 'warning', `the balance of ${entry.address}`, async (call) => {
        const [reading] = await balances.read([entry], await balances.newestBlock?.(call), call);
        return typeof reading?.amount === 'bigint';
      });
    }
  }

  private async checkHistory(final: number): Promise<void> {
    const heights = new Set(
      [...HISTORY_DEPTHS.map((depth) => final - depth), 1].map((height) => Math.max(1, height)),
    );
    for (const height of [...heights].filter((each) => each <= final)) {
      const range = { fromBlock: height, toBlock: height };
      const sample = await this.trial.quietly((call) => readSample(this.reader, range, this.assets, call));
      const fault = sample instanceof ProviderError ? sample.message : sample.gapReasons[0];
      if (fault === undefined) continue;
      const where = sample instanceof PrunedError ? '' : `Block ${height} cannot be read. `;
      this.trial.say(
        'warning',
        'History',
        `${where}${fault} Following works, but an older fromBlock or a long break leaves a gap.`,
      );
      return;
    }
    this.trial.say('ok', 'History', `It has each old block that was tried: ${[...heights].join(', ')}.`);
  }

  private async checkLimits(sample: Sample): Promise<void> {
    const { trial } = this;
    const [calls, throttled] = [await trial.countCalls(), await trial.countCalls('throttled')];
    if (throttled === 0) trial.say('ok', 'Limits', `It throttled none of ${calls} calls.`);
    else
      trial.say(
        'warning',
        'Limits',
        `It throttled ${throttled} of ${calls} calls. The service slows down by itself, or set rateLimit.`,
      );

    const madeInMs = msToMake(sample);
    if (madeInMs === undefined) return;
    const times = madeInMs / sample.tookMs;
    const text = `Blocks were read at ${times.toFixed(times < 10 ? 1 : 0)} times the chain's pace.`;
    if (times >= 2) trial.say('ok', 'Speed', text);
    else
      trial.say(
        times < 1 ? 'FAILED' : 'warning',
        'Speed',
        `${text} Catching up needs more: take a nearer node, or a larger plan.`,
      );
  }
}
