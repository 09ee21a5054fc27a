import type { Database } from '../database';
import { SharedLook } from './shared-look';

/** Two jobs ask in one tick. Alone, each is answered with its own parameter. */
async function askTogether(answerShared: () => Promise<object[]>) {
  const statements: string[] = [];
  const query = (text: string, parameters: string[]) => {
    statements.push(text);
    return parameters.length > 1 ? answerShared() : Promise.resolve([{ ids: parameters }]);
  };
  const look = new SharedLook({ query } as unknown as Database);
  look.begin();
  const answers = await Promise.all([look.ids('SELECT $1', ['a']), look.ids('SELECT $1', ['b'])]);
  return { answers, statements };
}

describe('a shared look', () => {
  it('gives each job its own part of one statement', async () => {
    expect(await askTogether(() => Promise.resolve([{ answers: [[], ['b']] }]))).toEqual({
      answers: [[], ['b']],
      statements: [expect.stringMatching(/SELECT \$1.*SELECT \$2/)],
    });
  });

  it.each([
    { fault: 'fails', answer: () => Promise.reject(new Error('broken')) },
    { fault: 'hangs', answer: () => new Promise<never>(() => undefined) },
  ])('leaves each job to ask by itself when the statement $fault', async ({ answer }) => {
    expect((await askTogether(answer)).answers).toEqual([['a'], ['b']]);
  });
});
