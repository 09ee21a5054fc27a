import { setImmediate } from 'node:timers/promises';
import { DatabaseUnavailableError, LockTimeoutError } from '../database-error';
import { inLane, RequestScope } from './request-scope';
import { SharedCommits } from './shared-commits';

/** An item is a text whose subject ends at its dot. `commit` stands for the end of each transaction. */
function setUp(commit: (items: string[]) => unknown = () => undefined, patienceMs = 60_000) {
  const batches: string[][] = [];
  const commits = new SharedCommits<null, string, string>({
    lane: 'general',
    patienceMs,
    withLock: (_lock, work) => setImmediate(null).then(work),
    write: async (_locked, items) => {
      batches.push(items);
      await commit(items);
      return items.map((item) => (item.endsWith('!') ? new Error(`${item} refused`) : `${item} done`));
    },
    subjectOf: (item) => item.split('.')[0]!,
  });
  const submit = (item: string, signal?: AbortSignal) =>
    inLane('general', signal, () => commits.submit('lock', item)).catch(
      (error: unknown) => (error as { code?: string }).code ?? (error as Error).message,
    );
  return { batches, submit, submitAll: (items: string[]) => Promise.all(items.map((item) => submit(item))) };
}

describe('writes that wait for one lock', () => {
  it('share a commit, except with one on the same subject, and each gets its own answer', async () => {
    const { batches, submitAll } = setUp();
    expect(await submitAll(['a.1', 'b!', 'a.2', 'c', 'a.3'])).toEqual([
      'a.1 done',
      'b! refused',
      'a.2 done',
      'c done',
      'a.3 done',
    ]);
    expect(batches).toEqual([['a.1', 'b!', 'c'], ['a.2'], ['a.3']]);
  });

  it('are at most 100 in a commit', async () => {
    const { batches, submitAll } = setUp();
    await submitAll(Array.from({ length: 250 }, (_, index) => String(index)));
    expect(batches.map(({ length }) => length)).toEqual([100, 100, 50]);
  });

  it.each([new Error('A fault.'), new LockTimeoutError()])('are tried alone after %s', async (error) => {
    const { batches, submitAll } = setUp((items) => items.includes('b') && Promise.reject(error));
    expect(await submitAll(['a', 'b', 'c'])).toEqual(['a done', error.message, 'c done']);
    expect(batches).toEqual([['a', 'b', 'c'], ['a'], ['b'], ['c']]);
  });

  it('are not tried again after an outage, which may hide a commit', async () => {
    const { batches, submitAll } = setUp(() => Promise.reject(new DatabaseUnavailableError('Down.')));
    expect(await submitAll(['a', 'b'])).toEqual(['Down.', 'Down.']);
    expect(batches).toHaveLength(1);
  });

  it('are cancelled only when the last of their clients has gone', async () => {
    const clients = [new AbortController(), new AbortController()];
    const cancelled: unknown[] = [];
    const { submit } = setUp(() => {
      for (const client of clients) {
        client.abort();
        cancelled.push(RequestScope.current()?.signal?.aborted);
      }
    });
    await Promise.all(clients.map(({ signal }, index) => submit(String(index), signal)));
    expect(cancelled).toEqual([false, true]);
  });

  it('are left out if their client has gone, or their patience has ended', async () => {
    const { batches, submit } = setUp();
    expect(await Promise.all([submit('a'), submit('b', AbortSignal.abort())])).toEqual([
      'a done',
      'client_gone',
    ]);
    expect(batches).toEqual([['a']]);
    expect(await setUp(undefined, -1).submit('a')).toBe('busy');
  });
});
