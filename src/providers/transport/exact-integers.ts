import { parse } from 'lossless-json';

/** Fewer digits always fit a float. */
const LONG_INTEGER = /^-?\d{16,}$/;
const LONG_INTEGER_AS_VALUE = /([:,[]\s*)(-?\d{16,})(?![\d.eE])/g;

/** Like `JSON.parse`, but an integer that a float might round comes as a string. */
export function parseKeepingIntegers(text: string): unknown {
  try {
    return JSON.parse(text.replace(LONG_INTEGER_AS_VALUE, '$1"$2"'));
  } catch {
    // Quoting digits that lie inside a string always breaks the JSON. This parser is right there too, and ten times slower.
    return parse(text, null, (digits) => (LONG_INTEGER.test(digits) ? digits : Number(digits)));
  }
}
