import { InvalidInputError } from '../../../domain';

/** No route takes more than four levels. */
const MAX_DEPTH = 32;
/** A bulk request of 10,000 addresses with every field and ten assets each has 190,000 items and fields. */
const MAX_ITEMS = 250_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Refuses JSON whose parsed form would be many times its size. A parser can tell only once it has spent the memory. */
export function requireJsonWithinLimits(json: Buffer): void {
  let depth = 0;
  let items = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      for (at++; at < json.length && json[at] !== QUOTE; at++) if (json[at] === BACKSLASH) at++;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > MAX_DEPTH)
        throw InvalidInputError.at('body', `is nested too deeply: the limit is ${MAX_DEPTH} levels`);
      if (++items > MAX_ITEMS)
        throw InvalidInputError.at('body', `has too many items and fields: the limit is ${MAX_ITEMS} in all`);
    }
  }
}
