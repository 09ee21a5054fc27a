/** Fewer digits always fit a float. */
const MAY_HOLD_LONG_INTEGER = /[:,[]\s*-?\d{16}/;
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])/g;

/**
 * Like `JSON.parse`, but an integer that a float might round comes as a string. A lossless parser takes ten times as
 * long, and these answers run to megabytes.
 */
export function parseKeepingIntegers(text: string): unknown {
  if (!MAY_HOLD_LONG_INTEGER.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(STRING_OR_LONG_INTEGER, (token, integer?: string) => (integer ? `"${integer}"` : token)),
  );
}
