import { type Asset, heightsBetween } from '../../domain';
import { type FollowedAdapter, ProviderError, PrunedError, type RangeReader } from '../../providers';
import { hasTransaction, msToMake, readSample, type Sample, searchBelow } from './sample';
import { TransferCheck } from './transfer-check';
import type { Trial } from './trial';

const HOUR_MS = 3_600_000;
const SAMPLE_BLOCKS = 64;
const BATCH_CALLS = 10;
/** As far as a poll may be behind the head, and well within the 128 states that most nodes keep. */
const RECENT_DEPTH = 8;
/** Nobody has its key, so its balance never falls. */
const ANY_ADDRESS = `0x${'01'.repeat(20)}`;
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

    await this.checkBatches();
    await this.checkTransfers(sample);
    await this.checkPastState();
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
      trial.say('ok', symbol, await this.summaryOf(asset));
      const warnings = await trial.attempt(symbol, 'warning', async (call) =>
        this.adapter.assetWarnings?.([asset], call),
      );
      for (const warning of warnings ?? []) trial.say('warning', symbol, warning);
    }
  }

  private async summaryOf({ native, contract, decimals, checkDecimals }: Asset): Promise<string> {
    const { traces } = this.trial.chain as { traces?: boolean };
    if (native && traces !== undefined)
      return traces
        ? 'It shows the coins that contracts send.'
        : 'Coins that contracts send are not looked for, since traces is off.';
    // A token may have passed without telling its decimals.
    const told =
      !native &&
      checkDecimals !== false &&
      (await this.trial.quietly(async (call) => this.adapter.readDecimals?.(String(contract), call)));
    return told === decimals ? `It has ${decimals} decimals on the chain too.` : 'It can be read.';
  }

  /** Gives the highest final block. */
  private checkHead(): Promise<number | undefined> {
    return this.trial.attempt('Head', 'FAILED', async (call) => {
      const tip = await this.reader.tip(null, call);
      const { head } = tip;
      const final = (await this.adapter.forks?.finalHeights(tip, call))?.confirmable ?? head;
      if (final < head)
        await readSample(this.reader, { fromBlock: head, toBlock: head }, this.assets, call, {
          isFinal: false,
        });
      const ageMs = Date.now() - ((await this.adapter.head(call)).timeMs ?? Date.now());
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

  private async checkBatches(): Promise<void> {
    const { trial } = this;
    const size = await trial.attempt('Batches', 'FAILED', (call) => this.adapter.tryBatch(BATCH_CALLS, call));
    if (size === undefined) return;
    if (size === BATCH_CALLS) trial.say('ok', 'Batches', `It answers ${size} calls that are sent together.`);
    else {
      const how = size === 1 ? 'singly' : `${size} at a time`;
      trial.say(
        'warning',
        'Batches',
        `It refused ${BATCH_CALLS} calls in one request. They go ${how}, which is slower.`,
      );
    }
  }

  private async checkTransfers(newest: Sample): Promise<void> {
    const { trial, adapter, assets } = this;
    const found = newest.entries.some(hasTransaction)
      ? newest
      : await trial.quietly((call) => searchBelow(this.reader, newest.fromBlock, assets, call));
    const { entries, fromBlock } = found instanceof ProviderError ? newest : found;
    const usable = entries.filter(hasTransaction);
    if (usable.length === 0) {
      const text = `Verifying, watching and balances were not tried, since blocks ${fromBlock} to ${newest.toBlock} moved no listed asset.`;
      trial.say('warning', 'Transactions', text);
      return;
    }
    await new TransferCheck(trial, adapter, assets, usable).run();
  }

  /** A coin that arrives otherwise than as a transaction's own value must show in its address's balance at that block. */
  private async checkPastState(): Promise<void> {
    const { balanceChecker, forks } = this.adapter;
    const coin = this.assets.find(({ native }) => native);
    if (!coin || !balanceChecker || !forks) return;
    const hasState = await this.trial.attempt('Past state', 'warning', async (call) => {
      const { head, headHash } = await this.reader.tip(null, call);
      const anchor = { height: head, hash: String(headHash) };
      // Some heights have no block, and the first block has no balances before it.
      const heights = heightsBetween(Math.min(head, Math.max(1, head - RECENT_DEPTH)), head);
      const blocks = await forks.blocksAt(heights, anchor, call);
      const { height, hash } = blocks.find((block) => block.hash !== null) ?? anchor;
      const questions = [{ address: ANY_ADDRESS, blockHeight: height, blockHash: String(hash), inflows: [] }];
      const answers = await balanceChecker.ask(
        1,
        { coin, questions, decoded: undefined, isNew: false },
        call,
      );
      if (answers instanceof ProviderError) throw answers;
      return answers !== null;
    });
    const what = `balances of ${coin.symbol} from ${RECENT_DEPTH} blocks ago`;
    if (hasState) this.trial.say('ok', 'Past state', `It gives ${what}.`);
    if (hasState === false) {
      const outcome = balanceChecker.believesWithoutState ? 'believed without that check' : 'held';
      const text = `It gives no ${what}, so coins that contracts send may be ${outcome}. Use a node that keeps recent state.`;
      this.trial.say('warning', 'Past state', text);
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
