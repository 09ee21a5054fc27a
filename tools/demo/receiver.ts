import { Webhook } from 'standardwebhooks';
import { HttpServer, type Reply, type Request } from '../devkit/http-server';

export interface Deposit {
  externalRef: string;
  amount: string;
  rawAmount: string;
  asset: string;
  txHash: string;
  blockHeight: number;
  confirmations: number;
  status: string;
}

export interface Event {
  id: string;
  type: string;
  data: Deposit & { accountId: string; chainId: string; rawCredit?: string };
}

/** What a user's own system would be: it verifies each webhook, ignores repeats, and adds each `rawCredit`. */
export class Receiver extends HttpServer {
  secret = '';
  readonly events = new Map<string, Event>();
  /** In base units, by account id, chain and asset. */
  readonly balances = new Map<string, bigint>();

  constructor(private readonly onEvent: (event: Event) => void) {
    super();
  }

  protected handle({ body, headers }: Request): Reply {
    let event: Event;
    try {
      event = new Webhook(this.secret).verify(body, headers as Record<string, string>) as Event;
    } catch {
      return { status: 401 };
    }
    if (!this.events.has(event.id)) this.apply(event);
    return { status: 204 };
  }

  private apply(event: Event): void {
    this.events.set(event.id, event);
    this.onEvent(event);
    const { accountId, chainId, asset, rawCredit } = event.data;
    if (rawCredit === undefined) return;
    const key = `${accountId} ${chainId} ${asset}`;
    this.balances.set(key, (this.balances.get(key) ?? 0n) + BigInt(rawCredit));
  }
}

export function describeEvent({ type, data }: Event): string {
  const head = `  ${type.padEnd(22)}`;
  if (type.startsWith('transaction.'))
    return `${head} ${data.txHash.slice(0, 12)}… in block ${data.blockHeight}`;
  if (!type.startsWith('deposit.')) return head;
  const amount = `${data.amount} ${data.asset}`;
  return `${head} ${data.externalRef.padEnd(11)} ${amount.padStart(14)}   block ${data.blockHeight}, confirmations ${data.confirmations}`;
}
