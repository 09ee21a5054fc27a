import { Address } from '@stellar/stellar-base';
import type { Call } from '../../call';
import { InconsistentError } from '../../provider-error';
import type { EventFilter } from '../contract-events/event-filters';
import { type EventsStart, parsePosition } from '../contract-events/events-page';
import type { StellarNode } from '../stellar-node';
import { type Envelope, type SequenceNumber, usesUp } from './envelope';
import { minedEnvelopeOf } from './stellar-execution';

/** Halving a week of ledgers takes 17 steps of two calls, and more where the account was idle. */
const MAX_CALLS = 80;
const EVENTS_IN_A_PAGE = 100;

export interface SentByAccount {
  txHash: string;
  ledger: number;
  envelope: Envelope;
  hasFailed: boolean;
}

/**
 * Finds the transaction that used up a sequence number. A node cannot list an account's transactions, but it lists
 * the events that name the account first: its fees and its payments. Their numbers only rise, so the ledgers are halved.
 */
export class SequenceSearch {
  private callsLeft = MAX_CALLS;
  private readonly filter: EventFilter;

  constructor(
    private readonly node: StellarNode,
    private readonly wanted: SequenceNumber,
    private readonly call: Call,
  ) {
    const party = Address.fromString(wanted.account).toScVal().toXDR('base64');
    this.filter = { type: 'contract', contractIds: [], topics: [['*', party, '**']] };
  }

  /** Looks from `likeliest` on first. Null proves nothing. */
  async within(oldest: number, latest: number, likeliest: number): Promise<SentByAccount | null> {
    let [low, high] = [oldest, latest];
    let start = Math.max(low, Math.min(likeliest, high));
    while (low <= high && this.callsLeft > 0) {
      const first = await this.firstSent(start, high);
      if (first && usesUp(first.envelope, first.hasFailed, this.wanted)) return first;
      const numbersLeft = first ? this.wanted.sequence - first.envelope.sequence : 0n;
      if (first && numbersLeft > 0n) low = first.ledger + 1;
      else high = start - 1;
      start = numbersLeft === 1n ? low : Math.ceil((low + high) / 2);
    }
    return null;
  }

  private async firstSent(from: number, to: number): Promise<SentByAccount | undefined> {
    const windowAt = (startLedger: number): EventsStart => ({
      startLedger,
      endLedger: Math.min(to + 1, startLedger + this.node.window.size),
    });
    const asked = new Set<string>();
    let start = windowAt(from);
    while (this.callsLeft-- > 0) {
      const { events, cursor } = await this.node.events(start, [this.filter], this.call, EVENTS_IN_A_PAGE);
      for (const { txHash, ledger } of events) {
        if (ledger > to || this.callsLeft <= 0) return undefined;
        if (asked.has(txHash)) continue;
        asked.add(txHash);
        const sent = await this.read(txHash, ledger);
        // The account may only have paid the fee, or have had an offer taken.
        if (sent.envelope.from === this.wanted.account) return sent;
      }
      const { ledger, endsLedger } = parsePosition(cursor);
      if (ledger + Number(endsLedger) > to) return undefined;
      start = endsLedger ? windowAt(ledger + 1) : { cursor, ledger };
    }
    return undefined;
  }

  private async read(txHash: string, ledger: number): Promise<SentByAccount> {
    this.callsLeft--;
    const answer = await this.node.rpc.call(
      { method: 'getTransaction', params: { hash: txHash } },
      this.call,
    );
    const mined = minedEnvelopeOf(answer, this.node.passphrase);
    if (!mined) throw new InconsistentError('Provider has an event of a transaction that it does not show.');
    return { txHash, ledger, ...mined };
  }
}
