import { Ledger } from '../../docs/examples/credit-customers';
import { until } from '../../tools/devkit/wait';
import type { Api } from '../support/api';
import { Receiver } from '../support/receiver';
import type { World } from './random';

/** The exchange's own books, kept from the service's events by the manual's example. */
export class Consumer {
  /** Each is told of every delivery, also of one that then fails or is repeated. */
  readonly listeners: ((event: any) => void)[] = [];
  private readonly ledger = new Ledger({ hotWallet: 'none', gasTank: 'none' });
  private receiver: Receiver | undefined;

  /** A consumer behind a webhook that fails now and then, before or after it has applied an event. */
  static async subscribe(api: () => Api, { faults, stream }: World): Promise<Consumer> {
    const [consumer, moods] = [new Consumer(), stream('receiver')];
    consumer.receiver = await until(() => Receiver.register(api()));
    consumer.receiver.onTry = ({ event }) => {
      for (const listener of consumer.listeners) listener(event);
      if (faults.fires('receiver error', moods, 0.15)) return { status: 500 };
      consumer.ledger.apply(event);
      return faults.fires('lost acknowledgement', moods, 0.05) ? 'reset' : undefined;
    };
    return consumer;
  }

  /** A consumer that has read the whole feed once. */
  static async ofFeed(api: Api): Promise<Consumer> {
    const consumer = new Consumer();
    for (const event of await api.events()) consumer.ledger.apply(event);
    return consumer;
  }

  get complaints(): string[] {
    return this.receiver?.badSignatures ? ['a signature was wrong'] : [];
  }

  balanceOf(accountId: string, asset: string): bigint {
    return this.ledger.balances.get(`${accountId} model ${asset}`) ?? 0n;
  }
}
