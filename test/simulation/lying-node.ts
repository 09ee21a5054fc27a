import type { Client } from 'pg';
import { type ModelBlock, ModelChain, type ModelTransaction } from '../support/model-chain';
import { ModelNode } from '../support/model-node';
import { type Faults, Random } from './random';
import { CUSTOMERS, type Traffic } from './traffic';

const LIES = [
  'invented transaction',
  'invented payment',
  'altered amount',
  'hidden transaction',
  'failed receipt',
] as const;
/** Where a lie is told: in every answer, in lists of logs alone, or in all but those. */
const SCOPES = [/./, /./, /Logs/, /Receipt|trace/];
/** A false balance would only be listed as a difference, so it tells those truly. */
const READS_STATE = /eth_(call|getBalance|getCode)/;
const FALSE_LEAD = 300;

interface Story {
  lie: (typeof LIES)[number];
  scope: RegExp;
  transactions: ModelTransaction[];
}

/** Tells lies about some blocks. Which, and what lie, follows from the block's hash, so it keeps to its story. */
export class LyingNode extends ModelNode {
  /** While it is false, the node tells the truth. */
  isLying = false;
  private cursors = { confirmed: Infinity, scanned: -1 };
  private falseHeadUntil = 0;
  private readonly stories = new Map<string, Story | null>();
  private readonly random: Random;

  constructor(
    private readonly traffic: Traffic,
    private readonly seed: number,
    private readonly faults: Faults,
    private readonly finality: number,
    db: Client,
  ) {
    super(traffic.chain);
    this.random = new Random(`${seed} liar`);
    this.view = ({ method }) =>
      this.isLying && !READS_STATE.test(method) ? this.falseChain(method) : traffic.chain.blocks;
    this.onCall = async ({ method }, honest) => {
      if (!this.isLying) return honest();
      if (method === 'eth_getLogs' || method.includes('trace')) await this.readCursors(db);
      const answer = await honest();
      if (!method.includes('Receipt') || !answer) return answer;
      return Array.isArray(answer) ? answer.map((each) => this.withOutcome(each)) : this.withOutcome(answer);
    };
  }

  private falseChain(method: string): ModelBlock[] {
    const blocks = this.traffic.chain.blocks.map((block) => this.falseBlock(block, method));
    if (this.faults.fires('false head', this.random, 0.01)) this.falseHeadUntil = Date.now() + 200;
    if (Date.now() > this.falseHeadUntil) return blocks;
    const ahead = Object.assign(new ModelChain(), { blocks, mined: 1e6 });
    ahead.mine(this.invented(new Random(`${this.seed} head`)));
    ahead.mineEmpty(FALSE_LEAD);
    return ahead.blocks;
  }

  private falseBlock(block: ModelBlock, method: string): ModelBlock {
    const story = this.storyOf(block.hash, block);
    if (!story?.scope.test(method)) return block;
    if (story.lie === 'hidden transaction' && !this.isReadTwice(block)) return block;
    return { ...block, transactions: story.transactions };
  }

  private storyOf(hash: string, block?: ModelBlock): Story | null {
    if (block && !this.stories.has(hash)) this.stories.set(hash, this.newStory(block));
    return this.stories.get(hash) ?? null;
  }

  private newStory({ hash, transactions: [first, ...rest] }: ModelBlock): Story | null {
    const random = new Random(`${this.seed} ${hash}`);
    const [lie, scope] = [random.pick(LIES), random.pick(SCOPES)];
    if (!first || !this.faults.fires(lie, random, 0.4)) return null;
    const invented = this.invented(random);
    const instead = {
      'invented transaction': [invented, first],
      'invented payment': [{ ...first, payments: [...invented.payments, ...first.payments] }],
      'altered amount': [
        { ...first, payments: first.payments.map((each) => ({ ...each, amount: each.amount + 1n })) },
      ],
      'hidden transaction': [],
      'failed receipt': [first],
    };
    return { lie, scope, transactions: [...instead[lie], ...rest] };
  }

  private invented(random: Random): ModelTransaction {
    const payment = {
      asset: random.pick(this.traffic.assets),
      from: `0x${'ba'.repeat(20)}`,
      to: random.pick(CUSTOMERS),
      amount: 666n,
    };
    return {
      hash: `0x${random
        .between(0, 2 ** 32)
        .toString(16)
        .padStart(64, 'b')}`,
      payments: [payment],
    };
  }

  private withOutcome(receipt: any): any {
    return this.storyOf(receipt.blockHash)?.lie === 'failed receipt'
      ? { ...receipt, status: '0x0' }
      : receipt;
  }

  /** What is hidden from a block's only read is not promised to be found. A block that is not final will be read again. */
  private isReadTwice({ number }: ModelBlock): boolean {
    const { confirmed, scanned } = this.cursors;
    return (
      number > this.traffic.chain.height - this.finality + 1 || (number > confirmed && number <= scanned)
    );
  }

  private async readCursors(db: Client): Promise<void> {
    const { rows } = await db.query(
      'SELECT confirmed_height::int AS confirmed, scanned_height::int AS scanned, scanned_hash AS hash FROM chains',
    );
    const [{ confirmed, scanned, hash }] = rows;
    this.cursors = { confirmed, scanned: this.traffic.chain.blocks[scanned]?.hash === hash ? scanned : -1 };
  }
}
