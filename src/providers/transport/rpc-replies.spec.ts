import type { ProviderError } from '../provider-error';
import { outcomeOf, repliesById, RpcRefusalError } from './rpc-replies';

function interpret(status: number, reply: object): string {
  const answer = { status, retryAfterMs: undefined, bytes: Buffer.from(JSON.stringify(reply)) };
  const outcome = outcomeOf(reply, answer, 'a_method', { throttled: [-32007] }) as ProviderError;
  return outcome instanceof RpcRefusalError ? 'refusal' : outcome.kind;
}

describe('a JSON-RPC error', () => {
  it.each<[number, number, string, string]>([
    [403, -32601, 'no', 'refusal'],
    [403, -32602, 'Archive requests require a personal token', 'refusal'],
    [403, -32000, 'over rate limit', 'throttled'],
    [403, -32600, 'Monthly capacity limit exceeded.', 'throttled'],
    [403, -32000, 'no', 'misconfigured'],
    [200, -32012, 'getLogs request exceeded max allowed range', 'refusal'],
    [200, -32012, 'credits limited to 6000/sec', 'throttled'],
    [200, -32012, 'backend is over capacity', 'throttled'],
    [200, -32016, 'unauthorized', 'misconfigured'],
    [200, -32007, 'no', 'throttled'],
    [200, -32007, 'block range too large', 'refusal'],
    [200, 3, 'execution reverted: rate limit', 'refusal'],
    [500, -32020, 'backend response too large', 'refusal'],
    [503, -32011, 'no backend is currently healthy to serve traffic', 'retryable'],
  ])('under HTTP %i with code %i and "%s" counts as %s', (status, code, message, expected) => {
    expect(interpret(status, { error: { code, message } })).toBe(expected);
  });
});

it('HTTP 403 is a throttle if a body of any shape says so', () => {
  expect(interpret(403, { Error: 'The key exceeds the frequency limit' })).toBe('throttled');
});

it('an error that is bare text is classified by its words', () => {
  expect(interpret(200, { error: 'rate limit exceeded' })).toBe('throttled');
});

it('an id that comes twice in a batch answers nothing', () => {
  expect(repliesById([1, 2].map((result) => ({ id: 0, result }))).get(0)).toBeUndefined();
});
