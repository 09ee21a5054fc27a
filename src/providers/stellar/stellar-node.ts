import { Asset, xdr } from '@stellar/stellar-base';
import { z } from 'zod';
import { type ChainConfig, wordForBlocks } from '../../domain';
import type { Call } from '../adapter';
import {
  InconsistentError,
  MisconfiguredError,
  parseAnswer,
  PrunedError,
  RefusalError,
} from '../provider-error';
import type { Node } from '../transport/endpoint-pool';
import type { JsonRpc } from '../transport/json-rpc';

/** Some nodes and all the documentation write these as strings. */
export const ledgerNumber = z.coerce.number<string | number>().pipe(z.int().min(0));
const position = z.string().regex(/^\d{19}-\d{10}$/);

const eventSchema = z.object({
  id: position,
  ledger: ledgerNumber,
  ledgerClosedAt: z.iso.datetime({ offset: true }).transform(Date.parse),
  contractId: z.string(),
  txHash: z
    .string()
    .regex(/^[0-9a-f]{64}$/i)
    .toLowerCase(),
  inSuccessfulContractCall: z.boolean().default(true),
  topic: z.array(z.string()),
  value: z.string(),
});
export type StellarEvent = z.output<typeof eventSchema>;

export const eventsSchema = z.object({
  events: z
    .array(eventSchema)
    .nullable()
    .transform((events) => events ?? []),
  cursor: position,
  latestLedger: ledgerNumber,
});
export type EventsPage = z.output<typeof eventsSchema>;

export interface EventFilter {
  type: 'contract';
  contractIds: string[];
  topics: string[][];
}

export type EventsStart = { startLedger: number; endLedger?: number } | { cursor: string; ledger: number };

const RECENT_LEDGERS = 1000;
const RECHECK_CLASSIC_EVENTS_MS = 10 * 60_000;

export function symbolTopic(name: string): string {
  return xdr.ScVal.scvSymbol(name).toXDR('base64');
}

/** One Stellar RPC endpoint. */
export class StellarNode implements Node {
  /** Lowered if the node says that it allows less. */
  private pageLimit = 2000;
  private classicEventsSeenAt = 0;

  constructor(
    readonly rpc: JsonRpc,
    private readonly chain: ChainConfig,
  ) {}

  async verify(call: Call): Promise<void> {
    await this.ping(call);
  }

  async ping(call: Call): Promise<number> {
    const network = await this.rpc.call({ method: 'getNetwork' }, call);
    if (
      parseAnswer(z.object({ passphrase: z.string() }), network, 'network').passphrase !== this.chain.network
    ) {
      throw new MisconfiguredError(
        'wrong_network',
        'Provider is on the wrong network: its passphrase is not the configured one.',
      );
    }
    const { latestLedger, oldestLedger } = await this.health(call);
    await this.checkClassicEvents(
      Math.max(latestLedger - RECENT_LEDGERS, Math.min(oldestLedger + 2, latestLedger)),
      call,
    );
    return latestLedger;
  }

  async health(call: Call): Promise<{ latestLedger: number; oldestLedger: number }> {
    const schema = z.object({ latestLedger: ledgerNumber, oldestLedger: ledgerNumber });
    return parseAnswer(schema, await this.rpc.call({ method: 'getHealth' }, call), 'health');
  }

  async events(
    start: EventsStart,
    filters: EventFilter[],
    call: Call,
    limit = this.pageLimit,
  ): Promise<EventsPage> {
    const params =
      'cursor' in start
        ? { filters, pagination: { cursor: start.cursor, limit } }
        : { ...start, filters, pagination: { limit } };
    try {
      return parseAnswer(eventsSchema, await this.rpc.call({ method: 'getEvents', params }, call), 'events');
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      const allowed = Number(error.says(/limit must not exceed (\d+)/)?.[1]);
      if (allowed > 0 && allowed < limit)
        return this.events(start, filters, call, (this.pageLimit = allowed));

      // The message is the same for a ledger that is too old and one that is too new, so compare the numbers.
      const [, oldest, latest] = error.says(/ledger range: (\d+) - (\d+)/)?.map(Number) ?? [];
      const ledger = 'cursor' in start ? start.ledger : start.startLedger;
      if (oldest !== undefined && ledger < oldest) throw new PrunedError(oldest, wordForBlocks(this.chain));
      if (latest !== undefined && ledger > latest)
        throw new InconsistentError(`Provider lacks ledger ${ledger}.`);
      throw error;
    }
  }

  /** A node without classic events gives no error: payments are just absent. But every transaction has a fee event. */
  private async checkClassicEvents(startLedger: number, call: Call): Promise<void> {
    if (Date.now() - this.classicEventsSeenAt < RECHECK_CLASSIC_EVENTS_MS) return;
    const xlm = Asset.native().contractId(String(this.chain.network));
    const fees: EventFilter = { type: 'contract', contractIds: [xlm], topics: [[symbolTopic('fee'), '**']] };
    const seesFees = async (): Promise<boolean> =>
      (await this.events({ startLedger }, [fees], call, 1)).events.length > 0;

    if (!(await seesFees())) {
      const params = { startLedger, pagination: { limit: 1 } };
      const [answer] = await this.rpc.callEach([{ method: 'getTransactions', params }], call);
      if (answer instanceof RefusalError && answer.rpcCode !== -32601) throw answer;
      const networkIsIdle = z.object({ transactions: z.tuple([]).nullable() }).safeParse(answer).success;
      if (networkIsIdle) return;
      // Asked again, because the first transaction may have come between the two calls.
      if (!(await seesFees())) {
        throw new MisconfiguredError(
          'unfit',
          'Provider emits no events for classic payments. Its node needs EMIT_CLASSIC_EVENTS=true.',
        );
      }
    }
    this.classicEventsSeenAt = Date.now();
  }
}
