import { type Asset, heightsBetween } from '../../../domain';
import type { Call } from '../../call';
import { InconsistentError, RefusalError } from '../../provider-error';
import type { EvmEndpoint } from '../evm-endpoint';
import { isTransfer, type Log, TRANSFER_TOPIC } from '../node/log';
import { asRefusal, conflictingBlock, malformedTransfer } from '../node/unreadable';
import { type Header, type Receipt, toQuantity } from '../node/wire';
import type { LogFilter } from './log-filter';
import { type Filter, parseLogList, suspectsAmong } from './log-list';
import { addressTopic, type TokenPayment, tokenPayments } from './token-payments';

/** Some providers cut a list at a round length and still report success. */
const ROUND_CAPS = [100, 1000, 10_000];
/** An answer of `null` is checked block by block, so its range must be short. */
const MAX_BLOCKS_BY_RECEIPTS = 128;

type BlockId = Pick<Header, 'number' | 'hash'>;

/** Why a list of logs is of no use. `listed` is the length of the one that had a malformed log. */
type ListFault = RefusalError | 'no list' | 'cut off' | { listed: number };

export interface RangeAnswer {
  logs: Log[];
  /** For each call, the block of its last log. The node that answered had at least that block. */
  lastBlocks: number[];
}

/** Fetches the Transfer logs of some contracts from one node, and checks that each list is complete and as asked. */
export class TokenLogs {
  private readonly everything: Filter;

  constructor(
    private readonly endpoint: EvmEndpoint,
    readonly contracts: string[],
    private readonly maxLogs: number | null,
    private readonly call: Call,
    /** The topics of other events that are fetched with them. */
    private readonly otherTopics: string[] = [],
  ) {
    const events = otherTopics.length > 0 ? [TRANSFER_TOPIC, ...otherTopics] : TRANSFER_TOPIC;
    this.everything = { address: contracts, topics: [events] };
  }

  inRange(from: number, to: number, logFilter?: LogFilter): Promise<RangeAnswer> {
    return this.matching(from, to, [this.everything], logFilter);
  }

  /** At least the logs that touch an address. All logs of the `unfiltered` contracts are fetched, unless `known` has them. */
  async ofAddress(
    from: number,
    to: number,
    address: string,
    unfiltered: string[],
    known?: Log[],
  ): Promise<RangeAnswer> {
    const indexed = this.contracts.filter((each) => !unfiltered.includes(each));
    const party = addressTopic(address);
    // Topic positions are ANDed, so an address's two directions take a call each.
    const filters = [
      { address: indexed, topics: [...this.everything.topics, party] },
      { address: indexed, topics: [TRANSFER_TOPIC, null, party] },
      { address: known ? [] : unfiltered, topics: this.everything.topics },
    ];
    const { logs, lastBlocks } = await this.matching(from, to, filters);
    const filtered = logs.filter((log) => indexed.includes(log.address) && log.topics.includes(party));
    return { logs: [...(await this.ofSameTransactions(filtered)), ...logs, ...(known ?? [])], lastBlocks };
  }

  /** Asks by block hash. A node that lacks the block then refuses, where for a range it may answer with an empty list. */
  async inBlocks(blocks: BlockId[]): Promise<Log[]> {
    const requests = blocks.map(({ hash }) => ({
      method: 'eth_getLogs',
      params: [{ blockHash: hash, ...this.everything }],
    }));
    const answers = await this.endpoint.node.rpc.callEach(requests, this.call).catch(asRefusal);
    const lists: Log[][] = [];
    for (const [index, { number, hash }] of blocks.entries()) {
      const answer = answers instanceof RefusalError ? answers : answers[index];
      const logs = await this.withoutStale(await this.ofOneBlock(answer, { number, hash }), number, number);
      if (logs.some((log) => log.blockHash !== hash)) throw conflictingBlock(number);
      lists.push(logs);
    }
    return lists.flat();
  }

  /** Two equal logs with one index are a node's repeat or two equal payments. Only their receipt tells which. */
  async payments(
    logs: Log[],
    assets: Asset[],
    mayBeRegistered?: (word: string) => boolean,
  ): Promise<TokenPayment[]> {
    const repeats: Log[] = [];
    const payments = tokenPayments(logs, assets, repeats, mayBeRegistered);
    if (repeats.length === 0) return payments;
    return tokenPayments([...(await this.ofSameTransactions(repeats)).filter(isTransfer), ...logs], assets);
  }

  /** A receipt's wanted logs. A Transfer that is malformed may be a deposit, so its block cannot be read. */
  inReceipt({ logs, malformedTransfers, blockNumber }: Receipt): Log[] {
    if (malformedTransfers.some((contract) => contract === '' || this.contracts.includes(contract)))
      throw malformedTransfer(blockNumber);
    const isWanted = (log: Log): boolean => isTransfer(log) || this.otherTopics.includes(log.topics[0] ?? '');
    return logs.filter((log) => isWanted(log) && this.contracts.includes(log.address));
  }

  private async ofOneBlock(answer: unknown, { number, hash }: BlockId): Promise<Log[]> {
    if (answer === null || answer instanceof RefusalError)
      return this.fromReceipts([number], answer ?? 'no list', hash);
    const { logs, listed } = parseLogList(answer, number, number, this.everything);
    if (!logs) return this.fromReceipts([number], { listed }, hash);
    return this.looksCutOff(listed) ? this.fromReceipts([number], 'cut off', hash) : logs;
  }

  private async matching(
    from: number,
    to: number,
    filters: Filter[],
    logFilter?: LogFilter,
  ): Promise<RangeAnswer> {
    const answers: Log[][] = [];
    // An empty list of contracts would match every log.
    for (const filter of filters)
      if (filter.address.length > 0)
        answers.push(await this.withoutStale(await this.complete(from, to, filter, logFilter), from, to));
    const lastBlocks = answers.map((logs) =>
      logs.reduce((last, log) => Math.max(last, log.blockNumber), from - 1),
    );
    return { logs: answers.flat(), lastBlocks: answers.length > 0 ? lastBlocks : [to] };
  }

  /** Some nodes go on listing the logs of replaced blocks. If a suspect's block is on the chain, its receipts decide. */
  private async withoutStale(logs: Log[], from: number, to: number): Promise<Log[]> {
    const suspects = suspectsAmong(logs);
    if (suspects.length === 0) return logs;
    const heights = new Set(
      suspects.map((log) => log.blockNumber).filter((each) => each >= from && each <= to),
    );
    const hashes = new Set(suspects.map((log) => log.blockHash));
    const headers = await this.endpoint.node.headers([...heights], this.call);
    const doubted = headers.filter(({ hash }) => hashes.has(hash)).map(({ number }) => number);
    const live = logs.filter((log) => !log.removed && !doubted.includes(log.blockNumber));
    return [...live, ...(await this.fromReceipts(doubted, 'no list'))];
  }

  /** A log's number depends on whether another of its transaction has the same index, which a filter would hide. */
  private async ofSameTransactions(logs: Log[]): Promise<Log[]> {
    const samples = [...new Map(logs.map((log) => [log.blockHash + log.transactionHash, log])).values()];
    const receipts = await this.endpoint.receipts.ofTransactions(
      samples.map((log) => log.transactionHash),
      this.call,
    );
    const withoutReceipt = new Map<string, BlockId>();
    const found = samples.flatMap(({ blockHash: hash, blockNumber: number }, index) => {
      const receipt = receipts[index];
      if (receipt?.blockHash === hash) return this.inReceipt(receipt);
      withoutReceipt.set(hash, { number, hash });
      return [];
    });
    return [...found, ...(await this.inBlocks([...withoutReceipt.values()]))];
  }

  /** A list that looks cut off, or has a malformed log, is fetched again in halves, and for a single block from its receipts. */
  private async complete(from: number, to: number, filter: Filter, logFilter?: LogFilter): Promise<Log[]> {
    const params = [{ fromBlock: toQuantity(from), toBlock: toQuantity(to), ...filter }];
    const answer = await this.endpoint.node.ask(
      { method: 'eth_getLogs', params, parse: logFilter?.parse },
      this.call,
    );
    if (answer instanceof RefusalError && from < to) throw answer;
    // Some nodes say `null` for no logs, and others for a failure.
    if (answer === null && to - from >= MAX_BLOCKS_BY_RECEIPTS)
      throw new RefusalError('Provider sent no list of logs.');
    if (answer === null || answer instanceof RefusalError)
      return this.fromReceipts(heightsBetween(from, to), answer ?? 'no list');

    const { logs, listed: undropped } = parseLogList(answer, from, to, filter);
    const dropped = logFilter?.dropped ?? 0;
    const listed = undropped + dropped;
    if (logs && !this.looksCutOff(listed)) return logs;
    // The requests that follow are not filtered.
    if (logFilter) logFilter.dropped = 0;
    if (from === to) return this.fromReceipts([from], logs ? 'cut off' : { listed });
    const middle = Math.floor((from + to) / 2);
    const halves = [
      await this.complete(from, middle, filter),
      await this.complete(middle + 1, to, filter),
    ].flat();
    // The halves must have at least what the cut list did. If not, one went to a node that lags, and has a hole.
    if (halves.length < (logs ? logs.length + dropped : 1))
      throw new InconsistentError(`Provider lost logs of blocks ${from} to ${to}.`);
    return halves;
  }

  private async fromReceipts(heights: number[], fault: ListFault, expectedHash?: string): Promise<Log[]> {
    const blocks = await this.endpoint.node.outlines(heights, this.call);
    if (expectedHash && blocks[0]?.hash !== expectedHash) throw conflictingBlock(Math.min(...heights));
    const detail = fault instanceof RefusalError ? fault.message : undefined;
    const lists: Log[][] = [];
    for (const block of blocks) {
      // An empty block is asked too: Polygon's older state syncs have a receipt and no transaction.
      const receipts = await this.endpoint.receipts.ofBlock(block, this.call, detail);
      lists.push(receipts.flatMap((receipt) => this.inReceipt(receipt)));
    }
    const logs = lists.flat();
    // Receipts that lack a malformed log have not explained it.
    if (typeof fault === 'object' && 'listed' in fault && logs.length < fault.listed)
      throw malformedTransfer(Math.min(...heights));
    return logs;
  }

  private looksCutOff(length: number): boolean {
    return ROUND_CAPS.includes(length) || length >= (this.maxLogs ?? Infinity);
  }
}
