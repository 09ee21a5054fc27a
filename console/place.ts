import { useState } from 'preact/hooks';

/** Where the user was on a screen. It is kept in the screen's entry in the history, so Back and a reload return to it. */
interface Place {
  /** By list, the cursors of the pages that were turned. */
  cursors?: Record<string, string[]>;
  scrollY?: number;
}

function currentPlace(): Place {
  return (history.state as Place | null) ?? {};
}

function keep(change: Place): void {
  history.replaceState({ ...currentPlace(), ...change }, '');
}

export function useKeptCursors(list: string): [string[], (cursors: string[]) => void] {
  const [cursors, setCursors] = useState(() => currentPlace().cursors?.[list] ?? []);
  const change = (next: string[]): void => {
    keep({ cursors: { ...currentPlace().cursors, [list]: next } });
    setCursors(next);
  };
  return [cursors, change];
}

/** Call it when a link is about to be followed. */
export function keepScroll(): void {
  keep({ scrollY });
}

/** Call it when more of a screen has loaded. The browser tries this only once, while the screen is still empty. */
export function restoreScroll(): void {
  const wanted = currentPlace().scrollY;
  if (wanted === undefined) return;
  scrollTo(0, wanted);
  if (scrollY >= wanted) keep({ scrollY: undefined });
}
