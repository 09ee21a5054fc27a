const PAUSE_PAGES = { first: 8, longest: 256 };
/** A refusal that took this long was as good as a timeout. */
const COSTLY_MS = 2000;

/** When a page that was halved may grow again. Each try that fails slowly doubles the pause, and a quick refusal does not. */
export class Regrowth {
  private pausePages = PAUSE_PAGES.first;
  private state: { pagesLeft: number } | 'trying' | 'growing' = 'growing';

  refused(tookMs: number): void {
    if (this.state === 'growing' || tookMs < COSTLY_MS) this.pausePages = PAUSE_PAGES.first;
    else if (this.state === 'trying') this.pausePages = Math.min(2 * this.pausePages, PAUSE_PAGES.longest);
    this.state = { pagesLeft: this.pausePages };
  }

  /** Call for each page of the full size that was answered. Says whether the next may be larger. */
  answered(): boolean {
    if (typeof this.state === 'string') this.state = 'growing';
    else if (this.state.pagesLeft-- > 0) return false;
    else this.state = 'trying';
    return true;
  }
}
