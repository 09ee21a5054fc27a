import { Asset } from '@stellar/stellar-base';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { BlockRange } from '../../../domain';
import type { Call } from '../../call';
import { parseAnswer, RefusalError } from '../../provider-error';
import type { JsonRpc } from '../../transport/json-rpc';
import { lacksMethod } from '../../transport/rpc-replies';
import { type EventFilter, symbolTopic } from './event-filters';
import { type EventsPage, type EventsStart, ledgerNumber } from './events-page';

/** Where a node cannot be asked for transactions, this many ledgers in a row are taken to have had one. */
const LEDGERS_WITH_A_TRANSACTION = 100;

const transactionsSchema = z.object({ transactions: z.array(z.object({ ledger: ledgerNumber })).nullable() });

interface EventSource {
  rpc: JsonRpc;
  events(start: EventsStart, filters: EventFilter[], call: Call, wanted: number): Promise<EventsPage>;
}

/**
 * Finds out where a node lacks the events of classic payments. The node gives no error for those ledgers: the payments
 * are just absent. But so are the fee events, and every transaction has one.
 */
export class ClassicEvents {
  private readonly fees: EventFilter;
  /** Spares an account pass from checking the same ledgers once for each address. */
  private readonly complete = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });

  constructor(
    private readonly node: EventSource,
    passphrase: string,
  ) {
    const contractIds = [Asset.native().contractId(passphrase)];
    this.fees = { type: 'contract', contractIds, topics: [[symbolTopic('fee'), '**']] };
  }

  /** The ledgers from the range's first transaction up to its first fee event, if there are any between. */
  async missingIn(from: number, to: number, call: Call): Promise<BlockRange | null> {
    const key = `${from}-${to}`;
    if (this.complete.has(key)) return null;
    const firstFee = (await this.firstFee(from, to, call)) ?? to + 1;
    const firstTransaction = firstFee > from ? await this.firstTransaction(from, call) : null;
    if (typeof firstTransaction === 'number' && firstTransaction < firstFee)
      return { fromBlock: Math.max(from, firstTransaction), toBlock: firstFee - 1 };
    if (firstTransaction === 'unknown' && firstFee - from >= LEDGERS_WITH_A_TRANSACTION)
      return { fromBlock: from, toBlock: firstFee - 1 };
    this.complete.set(key, true);
    return null;
  }

  /** Whether the node emits classic events in these ledgers. Null if there was no transaction to tell by. */
  async areEmitted(from: number, to: number, call: Call): Promise<boolean | null> {
    if ((await this.firstFee(from, to, call)) !== null) return true;
    const first = await this.firstTransaction(from, call);
    return first === null || (first !== 'unknown' && first > to) ? null : false;
  }

  private async firstFee(from: number, to: number, call: Call): Promise<number | null> {
    const page = await this.node.events({ startLedger: from, endLedger: to + 1 }, [this.fees], call, 1);
    const [first] = [...page.events, ...page.malformed];
    return first ? (first.ledger ?? from) : null;
  }

  /** The ledger of the first transaction from `startLedger` on, or null if there is none. */
  private async firstTransaction(startLedger: number, call: Call): Promise<number | null | 'unknown'> {
    const params = { startLedger, pagination: { limit: 1 } };
    const [answer] = await this.node.rpc.callEach([{ method: 'getTransactions', params }], call);
    if (!(answer instanceof RefusalError))
      return parseAnswer(transactionsSchema, answer, 'transactions').transactions?.[0]?.ledger ?? null;
    if (lacksMethod(answer)) return 'unknown';
    throw answer;
  }
}
