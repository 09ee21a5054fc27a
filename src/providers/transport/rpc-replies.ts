import { z } from 'zod';
import { MisconfiguredError, ProviderError, RefusalError } from '../provider-error';
import { describeStatus, type HttpAnswer, statusFailure, textOf } from './http-answer';

/** What a family's error codes mean: the same number is a throttle on one chain and a plain refusal on another. */
export interface RpcErrorCodes {
  /** List only codes that mean nothing else at any provider. The others are told apart by their words. */
  throttled: number[];
  /** Codes that are the node's own answer to one call, though it may send them under HTTP 500. */
  refusals?: number[];
}

/** A refusal of one call by a node that works, unlike one at the level of HTTP. */
export class RpcRefusalError extends RefusalError {}

export const METHOD_NOT_FOUND = -32601;
/** Enough for any real message, and it bounds the time that the patterns take. */
const MAX_WORDS = 1000;

type Cause = 'contract' | 'rate' | 'method' | 'size' | 'history' | 'plan' | 'key';

/** The first that matches counts. A contract chooses its own words, so a revert comes before all others. */
const WORDS_OF_CAUSE: [Cause, RegExp][] = [
  ['contract', /revert/i],
  ['rate', /rate.?limit|too many requests|request rate|frequency|over capacity|per sec|\/sec/i],
  ['method', /method.{0,60}(not (found|allowed|available|supported|whitelisted)|does not exist|disabled)/i],
  ['method', /(unauthori[sz]ed|unsupported|not allowed to (access|call)) (the |this )?method/i],
  ['size', /(block|allowed|max\w*) range|ranges? (is|over|too|limit)|too (large|big|wide)|processing limit/i],
  ['size', /(too many|max\w*|more than \d+) (logs|results|blocks)|(batch|response) size/i],
  ['history', /archive|pruned|historical/i],
  ['plan', /request (count|limit)|compute units|quota|capacity limit/i],
  ['key', /unauthori[sz]ed|(invalid|expired) (api.?)?key/i],
];

/** The causes that concern one call, and leave the endpoint fit for others. */
const EXPLANATIONS: Partial<Record<Cause, string>> = {
  contract: 'The contract reverted.',
  method: 'It does not offer that method.',
  size: 'The request is too much for it.',
  history: 'It does not serve blocks that old.',
};

const replySchema = z.object({
  id: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z
    .object({ code: z.int().optional().catch(undefined), message: z.string().catch('') })
    .or(z.string().transform((message) => ({ code: undefined, message })))
    .nullish()
    .catch({ code: undefined, message: '' }),
});

export type ParseBody = (bytes: Buffer) => unknown;

/** Undefined if the answer is no JSON. */
export function bodyOf({ bytes }: HttpAnswer, parse: ParseBody): unknown {
  try {
    return parse(bytes);
  } catch {
    return undefined;
  }
}

/** A batch's replies by id. An id that comes twice answers nothing, since either reply may be another call's. */
export function repliesById(replies: unknown[]): Map<unknown, unknown> {
  const byId = new Map<unknown, unknown>();
  for (const reply of replies) {
    const id = replySchema.safeParse(reply).data?.id;
    byId.set(id, byId.has(id) ? undefined : reply);
  }
  return byId;
}

/** A call's result, or its `ProviderError`. The reply's own words count first, then the status, then its code. */
export function outcomeOf(reply: unknown, answer: HttpAnswer, method: string, codes: RpcErrorCodes): unknown {
  const { result, error } = replySchema.safeParse(reply).data ?? {};
  const { status, retryAfterMs } = answer;
  if (!error) {
    // A batch in which some calls were throttled may come under 429, with the others' results.
    const isPartOfBatch = status === 429 && result !== undefined && startOf(answer).startsWith('[');
    if (status !== 200 && !isPartOfBatch) return httpFailure(answer);
    return result === undefined
      ? new ProviderError('bad_data', `Provider sent no JSON-RPC answer to ${method}.`)
      : result;
  }

  const what = `${method}${error.code === undefined ? '' : ` (code ${error.code})`}.`;
  const refusal = (message: string): RefusalError => new RpcRefusalError(message, error.code, error.message);
  const cause = error.code === METHOD_NOT_FOUND ? 'method' : causeOf(error.message);
  const explanation = cause && EXPLANATIONS[cause];
  const byStatus = statusFailure(answer);
  const asksToWait = byStatus?.retryAfterMs !== undefined;
  if (explanation && !asksToWait) return refusal(`Provider refused ${what} ${explanation}`);

  const throttle = (): ProviderError =>
    new ProviderError('throttled', `Provider throttled ${what}`, retryAfterMs);
  if (byStatus?.kind === 'throttled') return byStatus;
  if (cause === 'rate' || cause === 'plan') return throttle();
  if (byStatus || status === 402) return httpFailure(answer);
  if (cause === 'key') return new MisconfiguredError('rejected', `Provider rejected the key for ${what}`);
  if (codes.throttled.includes(error.code ?? 0)) return throttle();
  return status >= 500 && !isOwnCode(error.code, codes)
    ? httpFailure(answer)
    : refusal(`Provider refused ${what}`);
}

export function isOwnCode(code: number | undefined, { refusals = [] }: RpcErrorCodes): boolean {
  return code !== undefined && refusals.includes(code);
}

export function lacksMethod(refusal: RefusalError): boolean {
  return refusal.rpcCode === METHOD_NOT_FOUND || refusal.says(/method/i) !== null;
}

export function startOf({ bytes }: HttpAnswer): string {
  return textOf(bytes.subarray(0, MAX_WORDS));
}

function causeOf(message: string): Cause | undefined {
  const words = message.slice(0, MAX_WORDS);
  return WORDS_OF_CAUSE.find(([, pattern]) => pattern.test(words))?.[0];
}

/** The throttles that gateways send in place of any protocol's answer: a used-up plan, or a 403 that speaks of the rate. */
export function gatewayThrottle(answer: HttpAnswer): ProviderError | null {
  const { status, retryAfterMs } = answer;
  if (status === 402) return new ProviderError('throttled', describeStatus(status), retryAfterMs);
  return status === 403 && causeOf(startOf(answer)) === 'rate'
    ? new ProviderError('throttled', 'Provider throttled a request with HTTP 403.', retryAfterMs)
    : null;
}

/** Whether a batch's failure may be for being one. Plans that have no batches refuse them as they would a bad key. */
export function mayBeForBatching(failure: ProviderError, answer: HttpAnswer): boolean {
  if (failure instanceof MisconfiguredError) return failure.reason === 'rejected';
  if (failure.retryAfterMs !== undefined) return false;
  const words = startOf(answer);
  return answer.status === 402 || (/batch/i.test(words) && !/rate.?limit|per sec|\/sec/i.test(words));
}

/** Providers refuse a range with HTTP 400, 413, 500 and 503 too, so none of these means more than a refusal. */
function httpFailure(answer: HttpAnswer): ProviderError {
  return gatewayThrottle(answer) ?? statusFailure(answer) ?? new RefusalError(describeStatus(answer.status));
}
