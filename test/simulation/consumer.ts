import { until } from '../../tools/devkit/wait';
import type { Api } from '../support/api';
import { Receiver } from '../support/receiver';
import type { World } from './random';

interface Credit {
  accountId: string;
  asset: string;
  rawCredit: string;
}

/** The exchange's own books, kept by the one rule of docs/deposits.md: for each event id, once, add its `rawCredit`. */
export class Consumer {
  /** Each is told of every delivery, also of one that then fails or is repeated. */
  readonly listeners: ((event: any) => void)[] = [];
  /** The transactions that have put a deposit in review. */
  readonly reviewedHashes = new Set<string>();
  /** By event id. */
  private readonly credits = new Map<string, Credit>();
  private readonly changedIds = new Set<string>();
  private receiver: Receiver | undefined;

  /**
   * A consumer behind a webhook that fails now and then, before or after it has applied an event. The retries shuffle
   * and repeat the events.
   */
  static async subscribe(api: () => Api, { faults, stream }: World): Promise<Consumer> {
    const [consumer, moods] = [new Consumer(), stream('receiver')];
    consumer.receiver = await until(() => Receiver.register(api()));
    consumer.receiver.onTry = ({ event }) => {
      for (const listener of consumer.listeners) listener(event);
      if (faults.fires('receiver error', moods, 0.15)) return { status: 500 };
      consumer.apply(event);
      return faults.fires('lost acknowledgement', moods, 0.05) ? 'reset' : undefined;
    };
    return consumer;
  }

  get complaints(): string[] {
    return [
      ...(this.receiver?.badSignatures ? ['a signature was wrong'] : []),
      ...[...this.changedIds].map((id) => `the event ${id} came again with another credit`),
    ];
  }

  /** Reads the whole feed, and applies it backwards, so that each reversal comes before its credit. */
  async readFeed(api: Api): Promise<void> {
    for (const event of (await api.events()).reverse()) this.apply(event);
  }

  balanceOf(accountId: string, asset: string): bigint {
    return [...this.credits.values()]
      .filter((credit) => credit.accountId === accountId && credit.asset === asset)
      .reduce((sum, { rawCredit }) => sum + BigInt(rawCredit), 0n);
  }

  private apply({ id, type, data: { accountId, asset, rawCredit, txHash } }: any): void {
    if (type === 'deposit.needs_review') this.reviewedHashes.add(txHash);
    if (rawCredit === undefined) return;
    const [known, credit] = [this.credits.get(id), { accountId, asset, rawCredit }];
    if (!known) this.credits.set(id, credit);
    else if (JSON.stringify(known) !== JSON.stringify(credit)) this.changedIds.add(id);
  }
}
