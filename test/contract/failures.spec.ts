import { hasProvider } from '../../src/domain';
import { ProviderError } from '../../src/providers';
import type { Reply } from '../../tools/devkit/http-server';
import { connect, FAMILIES, useProvider } from './families';
import { CALL, readPages, readReports } from './reading';

const SECRET = 'planted-s3cret';
const DEFAULT_MAX_ANSWER_BYTES = 64 * 2 ** 20;

describe.each(FAMILIES.filter(({ family }) => hasProvider(family)))('the $name adapter', (tested) => {
  const provider = useProvider(tested);

  /** With a secret in the URL and in a header. */
  function readHistory(signal = CALL.signal, timeout = '10s'): Promise<unknown[]> {
    const { chain, address } = provider;
    const rpc = connect(chain).chain.rpc.map((url) => `${url}?key=${SECRET}`);
    const connection = connect(
      { ...chain, rpc, headers: { 'X-Key': SECRET } },
      { ASSET_SYNC_PROVIDER_TIMEOUT: timeout },
    );
    return connection.chain.traits.source === 'blocks'
      ? readPages(connection, { from: 0, to: provider.blocks.head, address }, { signal })
      : readReports(connection, address, null, { signal });
  }

  it('reads from a provider whose URL and headers hold secrets', async () => {
    expect(await readHistory()).not.toHaveLength(0);
  });

  const body = { error: { code: -32000, message: `no: ${SECRET}` } };
  it.each<[string, Reply, object]>([
    [
      '500',
      { status: 500, body },
      { kind: 'retryable', message: 'Provider returned HTTP 500. It had an error of its own.' },
    ],
    ['503', { status: 503, body }, { kind: 'retryable' }],
    ['408', { status: 408, body }, { kind: 'retryable' }],
    ['a dropped connection', 'reset', { kind: 'retryable' }],
    ['silence', 'hang', { kind: 'retryable', message: 'Provider did not answer within 300 ms.' }],
    ['429', { status: 429, body }, { kind: 'throttled', retryAfterMs: undefined }],
    [
      '429 with Retry-After',
      { status: 429, headers: { 'retry-after': '7' } },
      { kind: 'throttled', retryAfterMs: 7000 },
    ],
    [
      '503 with Retry-After',
      { status: 503, headers: { 'retry-after': '7' } },
      { kind: 'throttled', retryAfterMs: 7000 },
    ],
    ['401', { status: 401, body }, { kind: 'misconfigured' }],
    ['403', { status: 403, body }, { kind: 'misconfigured' }],
    ['a redirect', { status: 302, headers: { location: '/elsewhere' } }, { kind: 'misconfigured' }],
    ['a page of HTML', { body: `<html>${SECRET}` }, { kind: 'bad_data' }],
    ['JSON of another shape', { body: { result: { [SECRET]: SECRET } } }, { kind: 'bad_data' }],
  ])('classes %s, and repeats no secret', async (_name, reply, expected) => {
    provider.server.onRequest = () => reply;
    const error = await readHistory(undefined, reply === 'hang' ? '300ms' : undefined).catch(
      (thrown: unknown) => thrown,
    );
    expect(error).toBeInstanceOf(ProviderError);
    expect(error).toMatchObject(expected);
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toMatch(/s3cret|127\.0\.0\.1/);
  });

  it('refuses a body beyond its bound', async () => {
    provider.server.onRequest = () => ({
      body: ' '.repeat((tested.subject.maxAnswerBytes ?? DEFAULT_MAX_ANSWER_BYTES) + 1),
    });
    await expect(readHistory()).rejects.toThrow(/too large|more than 1 MiB/);
  });

  it('stops when it is aborted, and blames no provider', async () => {
    const controller = new AbortController();
    const reason = new Error('shutting down');
    provider.server.onRequest = () => (controller.abort(reason), 'hang');
    await expect(readHistory(controller.signal)).rejects.toBe(reason);
  });
});
