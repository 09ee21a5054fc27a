import { type Entry, groupBy, groupByPlacement, placementKey } from '../../../domain';
import {
  type Call,
  type CheckRequest,
  mapConcurrently,
  ProviderError,
  type EndpointAnswers,
  type Checkers,
} from '../../../providers';
import type { TransactionCase } from './transaction-case';

/** As many as one request holds. */
const CALLS_IN_A_BATCH = 50;
/** However many transactions of one block are asked about, that counts as no more calls than this. */
const MAX_CALLS_PER_BLOCK = 10;
const BATCHES_IN_FLIGHT = 4;

interface HearingTerms extends Omit<CheckRequest, 'questions'> {
  quorum: number;
  /** Those of a witness's entries that would be stored. */
  storable: (entries: Entry[]) => Promise<Entry[]>;
}

/**
 * Asks a chain's endpoints about transactions until each has enough answers. Where all agree, that is one round trip.
 */
export class Hearing {
  constructor(
    private readonly checkers: Checkers,
    private readonly terms: HearingTerms,
    private readonly call: Call,
  ) {}

  async hold(cases: TransactionCase[]): Promise<void> {
    for (let open = cases; open.length > 0;) {
      const available = this.checkers.available();
      const requests = open.flatMap((each) =>
        each.nextWitnesses(available, this.terms.quorum).map((endpoint) => ({ endpoint, each })),
      );
      await Promise.all(
        [...groupBy(requests, ({ endpoint }) => endpoint)].map(([endpoint, own]) =>
          this.hear(
            endpoint,
            own.map(({ each }) => each),
            available,
          ),
        ),
      );
      open = [...new Set(requests.map(({ each }) => each))];
    }
  }

  private async hear(endpoint: number, cases: TransactionCase[], available: number[]): Promise<void> {
    const isLastResort = cases.every(
      (each) =>
        each.testimonies.length === 0 &&
        !each.isContested &&
        each.listings.some(({ listedBy }) => listedBy.includes(endpoint)) &&
        available.every((other) => other === endpoint || each.asked.has(other)),
    );
    for (const each of cases) each.asked.add(endpoint);

    const needProof = cases.filter(({ isContested }) => isContested);
    const usual = cases.filter(({ isContested }) => !isContested);
    await mapConcurrently(inBatches(usual), BATCHES_IN_FLIGHT, async (batch) => {
      const testimonies = await this.ask(endpoint, 'quickCheck', batch, isLastResort);
      if (!testimonies) return;
      const unclaimed = await this.ours(batch.flatMap((each) => each.unclaimedBy(endpoint)));
      needProof.push(
        ...batch.filter((each) => !each.isSupportedBy(endpoint) || unclaimed.has(placementKey(each))),
      );
    });

    await mapConcurrently(byBlock(needProof), BATCHES_IN_FLIGHT, async (inBlock) => {
      const testimonies = await this.ask(endpoint, 'fullCheck', inBlock, isLastResort);
      const ours = await this.ours((testimonies ?? []).flatMap((testimony) => testimony?.entries ?? []));
      for (const each of inBlock) each.addFound(each.newAmong(ours.get(placementKey(each)) ?? []));
    });
  }

  /** Undefined if the endpoint failed. */
  private async ask(
    endpoint: number,
    depth: 'quickCheck' | 'fullCheck',
    questions: TransactionCase[],
    isLastResort: boolean,
  ): Promise<EndpointAnswers | undefined> {
    // The endpoint may have become unavailable since the last batch.
    if (!isLastResort && !this.checkers.available().includes(endpoint)) return undefined;
    const { assets, anchor, mayBeRegistered } = this.terms;
    const answer = await this.checkers.ask(endpoint, isLastResort, this.call, (checker, call) =>
      checker[depth]({ questions, assets, anchor, mayBeRegistered }, call),
    );
    for (const [index, each] of questions.entries()) {
      if (answer instanceof ProviderError) each.failure = answer;
      else if (answer[index]) each.hear(endpoint, answer[index]);
    }
    return answer instanceof ProviderError ? undefined : answer;
  }

  /** Those that would be stored, by their transaction and block. */
  private async ours(entries: Entry[]): Promise<Map<string, Entry[]>> {
    return groupByPlacement(await this.terms.storable(entries));
  }
}

function byBlock(cases: TransactionCase[]): TransactionCase[][] {
  return [...groupBy(cases, ({ blockHeight, blockHash }) => `${blockHeight} ${String(blockHash)}`).values()];
}

/** A block is never split, since an endpoint may answer for all of it at once. */
function inBatches(cases: TransactionCase[]): TransactionCase[][] {
  const batches: TransactionCase[][][] = [];
  let calls = Infinity;
  for (const inBlock of byBlock(cases)) {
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
