const HIDDEN = '…';
/** Shorter texts are no tokens, and would match ordinary words. */
const MIN_TOKEN_LENGTH = 8;

/** The URL as the audit log has it, and as callers below ADMIN see it. Some receivers have their token in the path. */
export function originOnly(url: string): string {
  return `${new URL(url).origin}/${HIDDEN}`;
}

export function hasHiddenPath(url: string): boolean {
  return url === originOnly(url);
}

/** Gives a function that takes a URL's path and query out of a text. A receiver's error page often repeats them. */
export function redactorOf({ pathname, search, searchParams }: URL): (text: string) => string {
  const parts = [...pathname.split('/'), ...search.split(/[?&=]/), ...searchParams.values()];
  const tokens = [search.slice(1), ...parts.filter(({ length }) => length >= MIN_TOKEN_LENGTH)].filter(
    Boolean,
  );
  return (text) => tokens.reduce((rest, token) => rest.replaceAll(token, HIDDEN), text);
}
