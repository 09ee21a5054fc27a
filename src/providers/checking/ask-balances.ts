import { type Asset, type DecodedBlock, groupBy } from '../../domain';
import type { Call } from '../call';
import { ProviderError } from '../provider-error';
import { mapConcurrently } from '../reading/map-concurrently';
import type { BalanceCheck } from './balance-check';
import type { BalanceAnswer, BalanceChecker, BalanceQuestion } from './balance-checker';

const BLOCKS_AT_ONCE = 8;

export interface BalanceTerms {
  checker: BalanceChecker;
  coin: Asset;
  decoded?: DecodedBlock[];
  isNew?: boolean;
  isPartial?: boolean;
  /** Gets an endpoint's answers about a block as soon as they come, since the asking may never finish. */
  keep?: (endpoint: number, answers: (BalanceQuestion & BalanceAnswer)[]) => Promise<void>;
}

/** Asks a chain's endpoints until each check has enough answers, or all have been asked. */
export async function askBalances(checks: BalanceCheck[], terms: BalanceTerms, call: Call): Promise<void> {
  const blocks = [...groupBy(checks, ({ question }) => question.blockHash)];
  await mapConcurrently(blocks, BLOCKS_AT_ONCE, ([hash, inBlock]) =>
    askAboutBlock(hash, inBlock, terms, call),
  );
}

async function askAboutBlock(
  hash: string,
  checks: BalanceCheck[],
  { checker, coin, decoded: blocks, isNew = false, isPartial, keep }: BalanceTerms,
  call: Call,
): Promise<void> {
  const decoded = blocks?.find((block) => block.hash === hash);
  const asked = new Map(checks.map((check) => [check, new Set<number>()]));

  const askEndpoint = async (endpoint: number, some: BalanceCheck[]): Promise<void> => {
    const questions = some.map(({ question }) => question);
    const result = await checker.ask(endpoint, { coin, questions, decoded, isNew, isPartial }, call);
    const taken: (BalanceQuestion & BalanceAnswer)[] = [];
    for (const [index, check] of some.entries()) {
      asked.get(check)?.add(endpoint);
      if (result instanceof ProviderError) {
        check.failure = { endpoint, error: result };
        continue;
      }
      const answer = result?.[index] ?? null;
      if (check.addAnswer(endpoint, answer) && answer) taken.push({ ...check.question, ...answer });
    }
    await keep?.(endpoint, taken);
  };

  for (;;) {
    const available = checker.available();
    const requests = [...asked].flatMap(([check, done]) =>
      check
        .nextEndpoints(available.filter((each) => !done.has(each)))
        .map((endpoint) => ({ endpoint, check })),
    );
    if (requests.length === 0) return;
    await Promise.all(
      [...groupBy(requests, ({ endpoint }) => endpoint)].map(([endpoint, own]) =>
        askEndpoint(
          endpoint,
          own.map(({ check }) => check),
        ),
      ),
    );
  }
}
