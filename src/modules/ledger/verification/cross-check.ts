import { type Entry, groupBy, groupByPlacement, placementKey } from '../../../domain';
import {
  type Call,
  type CheckRequest,
  mapConcurrently,
  ProviderError,
  type EndpointAnswers,
  type Checkers,
} from '../../../providers';
import type { TransactionCheck } from './transaction-check';

/** As many calls as fit in one request. */
const CALLS_IN_A_BATCH = 50;
/** However many transactions of one block are asked about, that counts as no more calls than this. */
const MAX_CALLS_PER_BLOCK = 10;
const BATCHES_IN_FLIGHT = 4;

interface CrossCheckTerms extends Omit<CheckRequest, 'questions'> {
  quorum: number;
  /** Picks the entries of an answer that would be stored. */
  storable: (entries: Entry[]) => Promise<Entry[]>;
}

/** Asks a chain's endpoints about transactions until each has enough answers. Where all agree, one round does. */
export class CrossCheck {
  constructor(
    private readonly checkers: Checkers,
    private readonly terms: CrossCheckTerms,
    private readonly call: Call,
  ) {}

  async run(checks: TransactionCheck[]): Promise<void> {
    for (let open = checks; open.length > 0;) {
      const available = this.checkers.available();
      const requests = open.flatMap((each) =>
        each.nextEndpoints(available, this.terms.quorum).map((endpoint) => ({ endpoint, each })),
      );
      await Promise.all(
        [...groupBy(requests, ({ endpoint }) => endpoint)].map(([endpoint, own]) => {
          const asked = own.map(({ each }) => each);
          return this.askEndpoint(endpoint, asked, available);
        }),
      );
      open = [...new Set(requests.map(({ each }) => each))];
    }
  }

  private async askEndpoint(
    endpoint: number,
    checks: TransactionCheck[],
    available: number[],
  ): Promise<void> {
    const isLastResort = checks.every(
      (each) =>
        each.answers.length === 0 &&
        !each.isContested &&
        each.listings.some(({ listedBy }) => listedBy.includes(endpoint)) &&
        available.every((other) => other === endpoint || each.asked.has(other)),
    );
    for (const each of checks) each.asked.add(endpoint);

    const needFullCheck = checks.filter(({ isContested }) => isContested);
    const usual = checks.filter(({ isContested }) => !isContested);
    await mapConcurrently(inBatches(usual), BATCHES_IN_FLIGHT, async (batch) => {
      const answers = await this.ask(endpoint, 'quickCheck', batch, isLastResort);
      if (!answers) return;
      const unlisted = await this.ours(batch.flatMap((each) => each.unlistedBy(endpoint)));
      needFullCheck.push(
        ...batch.filter((each) => !each.isSupportedBy(endpoint) || unlisted.has(placementKey(each))),
      );
    });

    await mapConcurrently(byBlock(needFullCheck), BATCHES_IN_FLIGHT, async (inBlock) => {
      const answers = await this.ask(endpoint, 'fullCheck', inBlock, isLastResort);
      const ours = await this.ours((answers ?? []).flatMap((answer) => answer?.entries ?? []));
      for (const each of inBlock) each.addFound(each.newAmong(ours.get(placementKey(each)) ?? []));
    });
  }

  /** Undefined if the endpoint failed. */
  private async ask(
    endpoint: number,
    depth: 'quickCheck' | 'fullCheck',
    questions: TransactionCheck[],
    isLastResort: boolean,
  ): Promise<EndpointAnswers | undefined> {
    // The endpoint may have become unavailable since the last batch.
    if (!isLastResort && !this.checkers.available().includes(endpoint)) return undefined;
    const { assets, anchor, mayBeRegistered } = this.terms;
    const result = await this.checkers.ask(endpoint, isLastResort, this.call, (checker, call) =>
      checker[depth]({ questions, assets, anchor, mayBeRegistered }, call),
    );
    for (const [index, each] of questions.entries()) {
      if (result instanceof ProviderError) each.failure = { endpoint, error: result };
      else if (result[index]) each.addAnswer(endpoint, result[index]);
    }
    return result instanceof ProviderError ? undefined : result;
  }

  /** The entries that would be stored, by their transaction and block. */
  private async ours(entries: Entry[]): Promise<Map<string, Entry[]>> {
    return groupByPlacement(await this.terms.storable(entries));
  }
}

function byBlock(checks: TransactionCheck[]): TransactionCheck[][] {
  return [...groupBy(checks, ({ blockHeight, blockHash }) => `${blockHeight} ${String(blockHash)}`).values()];
}

/** A block is never split, since an endpoint may answer for all of it at once. */
function inBatches(checks: TransactionCheck[]): TransactionCheck[][] {
  const batches: TransactionCheck[][][] = [];
  let calls = Infinity;
  for (const inBlock of byBlock(checks)) {
    const cost = Math.min(inBlock.length, MAX_CALLS_PER_BLOCK);
    if (calls + cost > CALLS_IN_A_BATCH) {
      batches.push([]);
      calls = 0;
    }
    batches.at(-1)?.push(inBlock);
    calls += cost;
  }
  return batches.map((blocks) => blocks.flat());
}
