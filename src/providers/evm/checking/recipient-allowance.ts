const OWN_RECIPIENTS = 4;
const SHARED_RECIPIENTS = 200;

/**
 * Limits whose balances are read in one block, since anyone can have a coin passed on to thousands. A payer's first few
 * recipients are its own, so that one wallet's batch leaves another's forwarder its reads.
 */
export class RecipientAllowance {
  private readonly taken: Set<string>;
  /** A recipient from the shared allowance has none of its own, or each hop would multiply that allowance. */
  private readonly withOwn: Set<string>;
  private sharedLeft = SHARED_RECIPIENTS;

  constructor(addresses: string[]) {
    this.taken = new Set(addresses);
    this.withOwn = new Set(addresses);
  }

  /** Those of a payer's recipients that may be read, and have not been taken before. */
  take(payer: string, recipients: string[]): string[] {
    const ownCount = this.withOwn.has(payer) ? OWN_RECIPIENTS : 0;
    const allowed = recipients.filter((each) => !this.taken.has(each)).slice(0, ownCount + this.sharedLeft);
    this.sharedLeft -= Math.max(0, allowed.length - ownCount);
    for (const each of recipients.slice(0, ownCount)) this.withOwn.add(each);
    for (const each of allowed) this.taken.add(each);
    return allowed;
  }
}
