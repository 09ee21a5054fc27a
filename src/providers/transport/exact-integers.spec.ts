import { parseKeepingIntegers } from './exact-integers';

describe('JSON with long integers', () => {
  it.each(['plain', 'x":12345678901234567,\\'])(
    'keeps their digits, and changes nothing else, such as the text %s',
    (note) => {
      const text = `{"a":[9007199254740993, 7,-18446744073709551615],"b":0.30000000000000004,"c":${JSON.stringify(note)},"d":12345678901234567.5}`;
      expect(parseKeepingIntegers(text)).toEqual({
        ...JSON.parse(text),
        a: ['9007199254740993', 7, '-18446744073709551615'],
      });
    },
  );
});
