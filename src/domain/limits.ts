/** PostgreSQL stores neither a NUL nor half of a surrogate pair, and other control characters are never meant. */
export const STORABLE_TEXT = /^[^\p{Cc}\p{Cs}]*$/u;

/** The limit for names, addresses, hashes and other text from a caller or a bridge. */
export const MAX_TEXT_LENGTH = 255;

/** The limit for an amount as it is written. The largest has 78 digits, so this leaves room for zeros around it. */
export const MAX_AMOUNT_LENGTH = 200;

/** A height above any real chain's, and within the 48 bits that a transfer's id keeps for the height. */
export const MAX_HEIGHT = 2 ** 48 - 1;

export const ASSET_SYMBOL = {
  pattern: /^[A-Za-z0-9][\w.-]{0,31}$/,
  rule: 'must be up to 32 letters, digits, ., _ or -',
};
