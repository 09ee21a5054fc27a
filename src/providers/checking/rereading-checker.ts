import { type Asset, coversBlock, type Entry, groupByPlacement, placementKey } from '../../domain';
import type { Call } from '../call';
import { InconsistentError, orProviderError, ProviderError, PrunedError } from '../provider-error';
import { inspectionOf, type RangePage, type RangeRequest } from '../range-request';
import type { Checker, CheckRequest, EndpointAnswer, EndpointAnswers, Question } from './checkers';

/** Reads the first part of a range from one endpoint. Unless `isFull`, the read may skip what proves an empty answer. */
export type Reread = (request: RangeRequest, isFull: boolean, call: Call) => Promise<RangePage>;

/** Blocks this close are read together. */
const NEARBY_BLOCKS = 32;

/** Neither confirms nor denies any movement. `succeeded` is true, since these chains list only what took effect. */
const NOTHING_TO_ADD: EndpointAnswer = {
  entries: [],
  assetIds: [],
  isTraced: true,
  succeeded: true,
  initiator: null,
  weight: 'quick',
};

/** For a family whose blocks list only what took effect, so that reading them at another endpoint is the whole check. */
export class RereadingChecker implements Checker {
  constructor(
    private readonly endpoint: number,
    private readonly reread: Reread,
  ) {}

  /** An endpoint has nothing to add to what it has listed itself, so that takes no call. */
  async quickCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    const isOthers = ({ listings }: Question): boolean =>
      listings.some(({ listedBy }) => !listedBy.includes(this.endpoint));
    const answers = await this.answer(
      { ...request, questions: request.questions.filter(isOthers) },
      'quick',
      call,
    );

    return request.questions.map((question) =>
      isOthers(question) ? (answers.get(question) ?? null) : NOTHING_TO_ADD,
    );
  }

  async fullCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    const answers = await this.answer(request, 'full', call);
    return request.questions.map((question) => answers.get(question) ?? null);
  }

  private async answer(
    { questions, assets, anchor }: CheckRequest,
    weight: 'quick' | 'full',
    call: Call,
  ): Promise<Map<Question, EndpointAnswer>> {
    const answers = new Map<Question, EndpointAnswer>();
    let open = questions.toSorted((a, b) => a.blockHeight - b.blockHeight);
    for (let [first] = open; first; [first] = open) {
      const from = first.blockHeight;
      const to = open.findLast(({ blockHeight }) => blockHeight < from + NEARBY_BLOCKS)?.blockHeight ?? from;
      const range = inspectionOf(from, to, assets, anchor);
      const page = await orProviderError(this.reread(range, weight === 'full', call));
      if (page instanceof PrunedError) {
        const oldestKept = Math.max(from + 1, page.oldestHeight);
        for (const question of open)
          if (question.blockHeight < oldestKept) answers.set(question, NOTHING_TO_ADD);
        open = open.filter(({ blockHeight }) => blockHeight >= oldestKept);
        continue;
      }
      if (page instanceof ProviderError) {
        // In a quick check, keep the answers about the blocks that a lagging endpoint has. A full check is about one block only.
        if (weight === 'quick' && page instanceof InconsistentError) break;
        throw page;
      }

      const entries = groupByPlacement(page.entries);
      for (const question of open.filter(({ blockHeight }) => blockHeight <= page.to)) {
        const answer = answerOf(question, entries.get(placementKey(question)) ?? [], page, assets, weight);
        if (weight === 'full' || coversListings(answer, question)) answers.set(question, answer);
      }
      open = open.filter(({ blockHeight }) => blockHeight > page.to);
    }
    return answers;
  }
}

function answerOf(
  { blockHeight }: Question,
  entries: Entry[],
  { gaps = [] }: RangePage,
  assets: Asset[],
  weight: 'quick' | 'full',
): EndpointAnswer {
  const unread = gaps.filter((gap) => coversBlock([gap], blockHeight)).map(({ assetId }) => assetId);
  const assetIds = assets.map(({ id }) => id).filter((id) => !unread.includes(id));
  return { entries, assetIds, isTraced: true, succeeded: entries.length > 0, initiator: null, weight };
}

/** A quick check counts only if it shows a movement of each listed asset. Otherwise the endpoint may just not keep them. */
function coversListings({ entries }: EndpointAnswer, { listings }: Question): boolean {
  return listings.every(({ movement }) => entries.some(({ asset }) => asset.id === movement.asset.id));
}
