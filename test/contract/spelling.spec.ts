import fc from 'fast-check';
import { InvalidInputError } from '../../src/domain';
import { FAMILIES } from './families';

/** The fields that `parse` refuses, or none if it takes its input. Any other error fails the test. */
function refusedFields(parse: () => unknown): string[] {
  try {
    parse();
    return [];
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    return error.fields!.map(({ field }) => field);
  }
}

describe.each(FAMILIES)('the spelling of the $name family', ({ family, subject }) => {
  describe.each([
    {
      field: 'address',
      ...subject.address,
      parse: (text: string) => family.parseDestination(text, null).address,
    },
    { field: 'txHash', ...subject.txHash, parse: (text: string) => family.parseTxHash(text) },
  ])('for $field', ({ field, stored, pasted, malformed, parse }) => {
    it('turns every way to write one into the stored way, and leaves that as it is', () => {
      for (const text of [...pasted, stored]) expect(parse(text)).toBe(stored);
    });

    for (const text of malformed) {
      it(`refuses ${text}, and names the field`, () => {
        expect(refusedFields(() => parse(text))).toEqual([field]);
      });
    }

    // A search that names no chain hands its text to every family.
    it('either refuses any text as invalid input, or gives a spelling that it leaves as it is', () => {
      const nearlyRight = fc
        .tuple(fc.nat(stored.length), fc.string({ maxLength: 2 }))
        .map(([at, text]) => stored.slice(0, at) + text + stored.slice(at + 1));
      fc.assert(
        fc.property(fc.oneof(fc.string({ unit: 'binary' }), nearlyRight), (text) => {
          const refused = refusedFields(() => parse(text));
          if (refused.length > 0) expect(refused).toEqual([field]);
          else expect(parse(parse(text))).toBe(parse(text));
        }),
        { seed: 1 },
      );
    });
  });

  const address = subject.address.stored;
  if (family.traits.hasMemos) {
    it('keeps a memo beside its address', () => {
      expect(family.parseDestination(address, '42')).toEqual({ address, memo: '42' });
    });
  } else {
    it('refuses a memo', () => {
      expect(refusedFields(() => family.parseDestination(address, '42'))).toEqual(['memo']);
    });
  }
});
