import { type Log, TRANSFER_TOPIC } from '../node/log';

type RawLog = Partial<Record<keyof Log, unknown>> | null;

const TOPIC_LENGTH = 66;

/** Drops strangers' logs from a node's list before they are decoded, which on a busy token is nearly all of them. */
export class StrangerSift {
  dropped = 0;

  constructor(
    private readonly contracts: string[],
    private readonly mayBeWatched: (topic: string) => boolean,
  ) {}

  /**
   * It keeps every log that is odd in any way, and the whole of a transaction that may be ours, whose logs are numbered
   * together. It also keeps the first of each block, by which the list is checked against the request and the headers.
   */
  sift(list: unknown[]): unknown[] {
    const logs = list as RawLog[];
    const ours = new Set(logs.filter((log) => !this.isStrangers(log)).map((log) => log?.transactionHash));
    const kept = logs.filter((log, index) => {
      const previous = logs[index - 1];
      const beginsBlock =
        log?.blockHash !== previous?.blockHash || log?.blockNumber !== previous?.blockNumber;
      return beginsBlock || ours.has(log?.transactionHash);
    });
    this.dropped += logs.length - kept.length;
    return kept;
  }

  private isStrangers(log: RawLog): boolean {
    const topics = log?.topics;
    if (!Array.isArray(topics) || topics.length !== 3 || log?.removed === true) return false;
    if (topics[0] !== TRANSFER_TOPIC || !this.contracts.includes(log?.address as string)) return false;
    return this.isStranger(topics[1]) && this.isStranger(topics[2]);
  }

  private isStranger(topic: unknown): boolean {
    return typeof topic === 'string' && topic.length === TOPIC_LENGTH && !this.mayBeWatched(topic);
  }
}
