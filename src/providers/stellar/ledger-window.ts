import { Regrowth } from '../reading/regrowth';

/** A node scans no more ledgers in one call. */
const MAX_LEDGERS = 10_000;

/** How many ledgers to ask one endpoint for. A call's cost grows with them, however few events it returns. */
export class LedgerWindow {
  private ledgers = MAX_LEDGERS;
  private readonly regrowth = new Regrowth();

  get size(): number {
    return this.ledgers;
  }

  refused(ledgers: number, tookMs: number): void {
    this.ledgers = Math.max(1, Math.floor(ledgers / 2));
    this.regrowth.refused(tookMs);
  }

  answered(ledgers: number): void {
    if (ledgers >= this.ledgers && this.regrowth.answered())
      this.ledgers = Math.min(this.ledgers * 2, MAX_LEDGERS);
  }
}
