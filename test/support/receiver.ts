import { Webhook } from 'standardwebhooks';
import { HttpServer, type Reply, type Request } from '../../tools/devkit/http-server';
import type { Api } from './api';
import { started } from './cleanup';

export interface Received {
  event: any;
  body: string;
  headers: Record<string, string>;
  at: number;
}

/** A webhook endpoint that checks signatures with the standard's own library. */
export class Receiver extends HttpServer {
  webhook: any;
  readonly tries: Received[] = [];
  /** The events that it has answered with 2xx, by id. */
  readonly accepted = new Map<string, any>();
  badSignatures = 0;
  onTry: (received: Received) => Reply | undefined | Promise<Reply | undefined> = () => undefined;

  static async register(api: Api, more: object = {}): Promise<Receiver> {
    const receiver = await started(new Receiver().listen());
    receiver.webhook = await api.post('webhooks', { url: `${receiver.url}/hook`, ...more });
    return receiver;
  }

  protected async handle({ body, headers }: Request): Promise<Reply> {
    const received = {
      event: JSON.parse(body),
      body,
      headers: headers as Record<string, string>,
      at: Date.now(),
    };
    if (!verifies(received, this.webhook.secret)) this.badSignatures++;
    this.tries.push(received);
    const override = await this.onTry(received);
    if (override) return override;
    this.accepted.set(received.event.id, received.event);
    return { status: 204 };
  }
}

export function verifies({ body, headers }: Received, secret: string): boolean {
  try {
    new Webhook(secret).verify(body, headers);
    return true;
  } catch {
    return false;
  }
}
