/** PostgreSQL stores neither a NUL nor half of a surrogate pair, and other control characters are never meant. */
export const UNSTORABLE = /[\p{Cc}\p{Cs}]/u;

/** Above any real chain, and within the 48 bits that a transfer's id keeps for the height. */
export const MAX_HEIGHT = 2 ** 48 - 1;
