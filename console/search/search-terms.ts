const LONGEST_TERM = 255;
/** Hashes and addresses are longer than any word around them. */
const LONG_WORD = /[0-9a-z]{25,}/gi;
const AFTER_EXPLORER_PATH = /\/(?:tx|txn|txs|transactions?|address|accounts?)\/([\w-]{8,})/i;

/** What was most likely meant: the hash or address in a link or a sentence, or else the text without invisible characters. */
export function subjectOf(text: string): string {
  const visible = text.replace(/[\p{Cf}\p{Cc}]/gu, '').trim();
  // A hash is longer than an address. Of two addresses, an explorer's link to a token has the holder last.
  const longest = visible
    .match(LONG_WORD)
    ?.toSorted((a, b) => a.length - b.length)
    .at(-1);
  return AFTER_EXPLORER_PATH.exec(visible)?.[1] ?? longest ?? visible;
}

/** What to look for, in order. The text as it was given comes first, since a reference may hold anything. */
export function termsOf(text: string): string[] {
  const subject = subjectOf(text);
  const digits = /^(?:0x)?([0-9a-f]{16,})$/i.exec(subject)?.[1];
  const terms = [
    text.replace(/\p{Cc}/gu, ''),
    text.replace(/[\p{Cf}\p{Cc}]/gu, ''),
    subject,
    ...(digits ? [`0x${digits}`, digits] : []),
  ];
  return [...new Set(terms.map((term) => term.trim()))].filter(
    (term) => term !== '' && term.length <= LONGEST_TERM,
  );
}
