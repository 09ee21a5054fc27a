import fc from 'fast-check';
import { toBaseUnits, toDecimal } from './amount';

describe('amounts', () => {
  it.each([
    ['12.5', 6, 12_500_000n],
    ['0.000001', 6, 1n],
    ['1.500000000', 6, 1_500_000n],
    ['1e-6', 6, 1n],
    ['1.5E+3', 0, 1500n],
    ['17.972106143970719763', 18, 17_972_106_143_970_719_763n],
  ])('reads %s with %i decimals exactly', (text, decimals, expected) => {
    expect(toBaseUnits(text, decimals)).toBe(expected);
  });

  it.each([
    ['0.0000001', /decimals/],
    ['-1', /positive/],
    ['1,5', /positive/],
    ['', /positive/],
    ['1e999', /above/],
  ])('refuses "%s"', (text, message) => {
    expect(() => toBaseUnits(text, 6)).toThrow(message);
  });

  it('survive being written and read again, with no trailing zeros', () => {
    fc.assert(
      fc.property(fc.bigInt(1n, 2n ** 256n - 1n), fc.integer({ min: 0, max: 77 }), (amount, decimals) => {
        const text = toDecimal(String(amount), decimals);
        expect(text).toMatch(/^\d+(\.\d*[1-9])?$/);
        expect(toBaseUnits(text, decimals)).toBe(amount);
      }),
      { seed: 1 },
    );
  });
});
