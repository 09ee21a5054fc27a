import { ForkError } from '../../provider-error';
import { Member } from './member';
import { SecondOpinion } from './second-opinion';

describe('a second opinion', () => {
  it('gives up on a read that keeps failing, although the endpoint answers other questions meanwhile', async () => {
    const opinion = new SecondOpinion(new Member({ verify: () => Promise.resolve() }, 2));
    const call = { signal: AbortSignal.timeout(20_000) };

    const result = await opinion.ask('read', call, async () => {
      await opinion.ask('question', call, () => Promise.resolve('a head'));
      throw new ForkError(52);
    });

    expect(result).toBeInstanceOf(ForkError);
  });
});
