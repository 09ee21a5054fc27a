import { Webhook } from 'standardwebhooks';
import { HttpServer, type Reply, type Request } from '../devkit/http-server';

export interface Transfer {
  id: string;
  externalRef: string;
  amount: string;
  rawAmount: string;
  asset: string;
  direction: string;
  txHash: string;
  blockHeight: number;
  confirmations: number;
  status: string;
  replaces: string | null;
}

export interface Event {
  id: string;
  type: string;
  data: Transfer;
}

/** What a user's own system would be: it verifies each webhook, ignores repeats, and acts on the rest. */
export class Receiver extends HttpServer {
  secret = '';
  readonly events = new Map<string, Event>();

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
    if (!this.events.has(event.id)) this.onEvent(event);
    this.events.set(event.id, event);
    return { status: 204 };
  }
}

export function describeEvent({ type, data }: Event): string {
  const head = `  ${type.padEnd(22)}`;
  if (type.startsWith('transaction.'))
    return `${head} ${data.txHash.slice(0, 12)}… in block ${data.blockHeight}`;
  if (!type.startsWith('transfer.')) return head;
  const amount = `${data.direction === 'OUTBOUND' ? '-' : '+'}${data.amount} ${data.asset}`;
  const again = data.replaces ? ', mined again' : '';
  return `${head} ${data.externalRef.padEnd(11)} ${amount.padStart(14)}   block ${data.blockHeight}, confirmations ${data.confirmations}${again}`;
}
