import { describeStatus } from './http-answer';

it('every HTTP status is followed by its cause in words', () => {
  for (let status = 201; status < 600; status++)
    expect(describeStatus(status)).toMatch(new RegExp(`^Provider returned HTTP ${status}\\. [A-Z].+\\.$`));
});
