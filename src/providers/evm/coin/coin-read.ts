import {
  type Asset,
  type DecodedBlock,
  type Entry,
  isFollowing,
  isLastRead,
  type Posting,
  UNKNOWN_ENDPOINT,
  without,
} from '../../../domain';
import type { Call } from '../../call';
import type { RangeRequest } from '../../range-request';
import type { EvmEndpoint } from '../evm-endpoint';
import { UnreadableError } from '../node/unreadable';
import type { Block, Header } from '../node/wire';
import { billsFromText, billsIn, billsToText } from '../postings/bills';
import { PostingRead } from '../postings/posting-read';
import { touchingRegistered } from '../ranges/touching-registered';
import { type CoinBlocks, coinBlocks } from './coin-blocks';
import { coinEntries, paymentsFromReceipt } from './coin-payments';
import { readMints } from './logged-mints';
import type { BlockPayments } from './traces';

export interface Coins {
  headers: Header[];
  entries: Entry[];
  decoded: DecodedBlock[];
  /** The decoded blocks that no endpoint had traced before. */
  traced: DecodedBlock[];
  /** Only for a last read. */
  fees: Posting[];
}

/** Reads the native coin for one page, from whole blocks. */
export class CoinRead {
  constructor(
    private readonly endpoint: EvmEndpoint,
    private readonly coin: Asset,
    private readonly request: RangeRequest,
    private readonly call: Call,
  ) {}

  async upTo(end: Header, traces: boolean): Promise<Coins> {
    const { from, purpose } = this.request;
    const kept =
      traces && isFollowing(purpose)
        ? await purpose.decoded.find([this.coin], { fromBlock: from, toBlock: end.number })
        : [];
    const own = kept.filter(({ readBy }) => readBy === this.endpoint.number);
    const { headers, blocks } = await coinBlocks(this.endpoint.node, { from, end, decoded: own }, this.call);
    if (traces) return this.fromTraces({ headers, blocks }, kept);
    const decoded = await this.withoutTraces(blocks);
    const fees = await this.fees(headers, blocks, new Map());
    return { headers, entries: decoded.flatMap(({ entries }) => entries), decoded, traced: [], fees };
  }

  /** Decodes a block that has been fetched already. */
  async one(block: Block): Promise<DecodedBlock | undefined> {
    return (await (this.endpoint.chain.traces ? this.trace([block]) : this.withoutTraces([block])))[0];
  }

  /** An endpoint traces a block once. What another has traced at the head stands in if this one has no state for it by now. */
  private async fromTraces({ headers, blocks }: CoinBlocks, kept: DecodedBlock[]): Promise<Coins> {
    const keptByHash = new Map(kept.map((block) => [block.hash, block]));
    const readerOf = ({ hash }: Block): number | undefined => keptByHash.get(hash)?.readBy;

    const traced = await this.trace(blocks.filter((block) => readerOf(block) === undefined));
    const retraced = await this.trace(
      blocks.filter((block) => (readerOf(block) ?? this.endpoint.number) !== this.endpoint.number),
    ).catch((error: unknown) => {
      if (error instanceof UnreadableError) return [];
      throw error;
    });
    // Mark what the first endpoint's kept trace lacks. That endpoint may have no state to trace the block again.
    for (const { hash, entries } of retraced) {
      const first = keptByHash.get(hash);
      if (first && first.readBy !== UNKNOWN_ENDPOINT)
        for (const entry of without(entries, first.entries)) entry.missedBy = first.readBy;
    }
    const decoded = new Map([...kept, ...retraced, ...traced].map((block) => [block.hash, block]));
    const entries = headers.flatMap(({ hash }) => decoded.get(hash)?.entries ?? []);
    const fees = await this.fees(headers, blocks, decoded);
    return { headers, entries, decoded: [...decoded.values()], traced, fees };
  }

  /** Each block was fetched just now, or decoded with its bills. */
  private async fees(
    headers: Header[],
    blocks: Block[],
    decoded: Map<string, DecodedBlock>,
  ): Promise<Posting[]> {
    if (!isLastRead(this.request.purpose)) return [];
    const billed = headers.map((header) => {
      const notes = decoded.get(header.hash)?.notes;
      const { transactions = [] } = blocks.find(({ hash }) => hash === header.hash) ?? {};
      return { header, bills: notes ? billsFromText(notes) : billsIn({ transactions }) };
    });
    return new PostingRead(this.endpoint, this.request, this.call).fees(this.coin, billed);
  }

  private async trace(blocks: Block[]): Promise<DecodedBlock[]> {
    const payments = await this.endpoint.tracer.trace(blocks, this.call);
    return Promise.all(blocks.map((block, index) => this.decode(block, payments[index] as BlockPayments)));
  }

  private async withoutTraces(blocks: Block[]): Promise<DecodedBlock[]> {
    const payments = await this.ownValues(blocks);
    return Promise.all(blocks.map((block) => this.decode(block, payments)));
  }

  private async decode(block: Block, payments: BlockPayments): Promise<DecodedBlock> {
    const mints = await readMints(this.endpoint, block, this.coin, this.call);
    return {
      height: block.number,
      hash: block.hash,
      header: { parentHash: block.parentHash, timeMs: block.timestamp * 1000 },
      entries: coinEntries(block, payments, this.coin, this.endpoint.dialect).concat(mints),
      notes: billsToText(billsIn(block, payments)),
      readBy: this.endpoint.number,
    };
  }

  /** Without traces: the value of each transaction that may concern us, if its receipt says that it succeeded. */
  private async ownValues(blocks: Block[]): Promise<BlockPayments> {
    const paying = blocks.flatMap((block) =>
      block.transactions
        .filter(({ value }) => value)
        .map((each) => ({ ...each, txHash: each.hash, blockHeight: block.number, blockHash: block.hash })),
    );
    // Only its receipt names the contract that a transaction creates.
    const wanted = [
      ...paying.filter(({ to }) => !to),
      ...(await touchingRegistered(
        paying.filter(({ to }) => to),
        this.request.registeredAmong,
      )),
    ];
    const receipts = await this.endpoint.receipts.inTheirBlocks(wanted, this.call);
    return new Map(
      receipts.map(([each, receipt]) => [
        each.hash,
        paymentsFromReceipt(each, receipt, this.endpoint.dialect),
      ]),
    );
  }
}
