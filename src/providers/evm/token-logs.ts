import type { Call } from '../adapter';
import { InconsistentError, parseAnswer } from '../provider-error';
import { conflictingBlock, type EvmNode } from './evm-node';
import { type Log, logsSchema } from './log';
import { addressTopic, TRANSFER_TOPIC } from './token-payments';
import { type Header, toQuantity } from './wire';

/** Some providers cut a list at a round length and still report success. */
const ROUND_CAPS = [100, 1000, 10_000];

type Topics = (string | null)[];

export interface RangeAnswer {
  logs: Log[];
  /** For each call, the block of its last log. The node that answered had at least that block. */
  lastBlocks: number[];
}

/** Fetches the Transfer logs of some contracts from one node, and checks that each list is complete and as asked. */
export class TokenLogs {
  constructor(
    private readonly node: EvmNode,
    readonly contracts: string[],
    private readonly maxLogs: number | null,
    private readonly call: Call,
  ) {}

  async inRange(from: number, to: number, address?: string): Promise<RangeAnswer> {
    const party = address && addressTopic(address);
    // Topic positions are ANDed, so an address's two directions take a call each.
    const filters = party
      ? [
          [TRANSFER_TOPIC, party],
          [TRANSFER_TOPIC, null, party],
        ]
      : [[TRANSFER_TOPIC]];
    const answers: Log[][] = [];
    for (const topics of filters) answers.push(await this.complete(from, to, topics));
    const lastBlocks = answers.map((logs) =>
      logs.reduce((last, log) => Math.max(last, log.blockNumber), from - 1),
    );
    return { logs: answers.flat(), lastBlocks };
  }

  /** Asks by block hash. A node that lacks the block then refuses, where for a range it may answer with an empty list. */
  async inBlocks(headers: Header[]): Promise<Log[]> {
    const requests = headers.map(({ hash }) => ({
      method: 'eth_getLogs',
      params: [{ blockHash: hash, address: this.contracts, topics: [TRANSFER_TOPIC] }],
    }));
    const answers = await this.node.rpc.callAll(requests, this.call);
    const blocks: Log[][] = [];
    for (const [index, { number, hash }] of headers.entries()) {
      const answered = this.parse(answers[index], number, number, [TRANSFER_TOPIC]);
      const logs = this.looksCutOff(answered) ? await this.fromReceipts(number) : answered;
      if (logs.some((log) => log.blockHash !== hash)) throw conflictingBlock(number);
      blocks.push(logs);
    }
    return blocks.flat();
  }

  isListedTransfer(log: Log): boolean {
    return log.topics[0] === TRANSFER_TOPIC && this.contracts.includes(log.address);
  }

  /** A list that looks cut off is fetched again in halves, and for a single block from its receipts. */
  private async complete(from: number, to: number, topics: Topics): Promise<Log[]> {
    const filter = { fromBlock: toQuantity(from), toBlock: toQuantity(to), address: this.contracts, topics };
    const logs = this.parse(
      await this.node.rpc.call({ method: 'eth_getLogs', params: [filter] }, this.call),
      from,
      to,
      topics,
    );
    if (!this.looksCutOff(logs)) return logs;
    if (from === to) return this.fromReceipts(from);
    const middle = Math.floor((from + to) / 2);
    const halves = [
      await this.complete(from, middle, topics),
      await this.complete(middle + 1, to, topics),
    ].flat();
    // The halves must hold at least what the cut list did. If not, one went to a node that lags, and has a hole.
    if (halves.length < logs.length)
      throw new InconsistentError(`Provider lost logs of blocks ${from} to ${to}.`);
    return halves;
  }

  private async fromReceipts(height: number): Promise<Log[]> {
    const receipts = await this.node.blockReceipts(height, this.call);
    return receipts.flatMap((receipt) => receipt.logs).filter((log) => this.isListedTransfer(log));
  }

  private looksCutOff({ length }: Log[]): boolean {
    return ROUND_CAPS.includes(length) || length >= (this.maxLogs ?? Infinity);
  }

  private parse(answer: unknown, from: number, to: number, topics: Topics): Log[] {
    const logs = parseAnswer(logsSchema, answer, 'logs');
    const wasAskedFor = (log: Log): boolean =>
      log.blockNumber >= from &&
      log.blockNumber <= to &&
      !log.removed &&
      this.contracts.includes(log.address) &&
      topics.every((topic, position) => topic === null || topic === log.topics[position]);
    if (!logs.every(wasAskedFor)) throw new InconsistentError('Provider sent logs that were not asked for.');
    return logs;
  }
}
