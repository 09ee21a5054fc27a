/** A node scans no more ledgers in one call. */
const MAX_LEDGERS = 10_000;
const PAGES_BEFORE_REGROWTH = 8;

/** How many ledgers to ask one endpoint for. A call's cost grows with them, however few events it returns. */
export class LedgerWindow {
  private ledgers = MAX_LEDGERS;
  private pagesUntilGrowth = 0;

  get size(): number {
    return this.ledgers;
  }

  refused(ledgers: number): void {
    this.ledgers = Math.max(1, Math.floor(ledgers / 2));
    this.pagesUntilGrowth = PAGES_BEFORE_REGROWTH;
  }

  answered(ledgers: number): void {
    if (ledgers < this.ledgers) return;
    if (this.pagesUntilGrowth > 0) this.pagesUntilGrowth--;
    else this.ledgers = Math.min(this.ledgers * 2, MAX_LEDGERS);
  }
}
