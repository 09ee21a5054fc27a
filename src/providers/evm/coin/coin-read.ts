import { type Asset, type Entry, UNKNOWN_ENDPOINT, without } from '../../../domain';
import type { Call, DecodedBlock, RangeRequest } from '../../adapter';
import type { EvmEndpoint } from '../evm-endpoint';

import { conflictingBlock, UnreadableError } from '../node/unreadable';
import type { Block, Header, Receipt } from '../node/wire';
import { numberedEntries } from '../numbering';
import { touchingWatched } from '../ranges/touching-watched';
import { type CoinBlocks, coinBlocks } from './coin-blocks';
import { coinPayments, paymentsFromReceipt } from './coin-payments';
import type { BlockPayments } from './traces';

export interface Coins {
  headers: Header[];
  entries: Entry[];
  /** The blocks that were traced just now. */
  traced: DecodedBlock[];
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
    const { from, decoded } = this.request;
    const kept =
      (traces ? await decoded?.find([this.coin], { fromBlock: from, toBlock: end.number }) : []) ?? [];
    const own = kept.filter(({ readBy }) => readBy === this.endpoint.number);
    const { headers, blocks } = await coinBlocks(this.endpoint.node, { from, end, decoded: own }, this.call);
    if (traces) return this.fromTraces({ headers, blocks }, kept);
    const payments = await this.ownValues(blocks);
    return { headers, entries: blocks.flatMap((block) => this.decode(block, payments)), traced: [] };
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
    // The first endpoint may have no state for the block by now, and then its kept trace is all that it can say.
    for (const { hash, entries } of retraced) {
      const first = keptByHash.get(hash);
      if (first && first.readBy !== UNKNOWN_ENDPOINT)
        for (const entry of without(entries, first.entries)) entry.missedBy = first.readBy;
    }
    const byHash = new Map([...kept, ...retraced, ...traced].map(({ hash, entries }) => [hash, entries]));
    return { headers, entries: headers.flatMap(({ hash }) => byHash.get(hash) ?? []), traced };
  }

  private async trace(blocks: Block[]): Promise<DecodedBlock[]> {
    const payments = await this.endpoint.tracer.trace(blocks, this.call);
    return blocks.map((block, index) => ({
      height: block.number,
      hash: block.hash,
      header: { parentHash: block.parentHash, timeMs: block.timestamp * 1000 },
      entries: this.decode(block, payments[index] as BlockPayments),
      readBy: this.endpoint.number,
    }));
  }

  private decode(block: Block, payments: BlockPayments): Entry[] {
    return numberedEntries(coinPayments(block, payments, this.coin));
  }

  /** Without traces: the value of each transaction that may concern us, if its receipt says that it succeeded. */
  private async ownValues(blocks: Block[]): Promise<BlockPayments> {
    const paying = blocks.flatMap((block) =>
      block.transactions.filter(({ value }) => value).map((each) => ({ ...each, block })),
    );
    // Only its receipt names the contract that a transaction creates.
    const wanted = [
      ...paying.filter(({ to }) => !to),
      ...(await touchingWatched(
        paying.filter(({ to }) => to),
        this.request.watchedAmong,
      )),
    ];
    const receipts = await this.endpoint.receipts.ofTransactions(
      wanted.map(({ hash }) => hash),
      this.call,
    );
    const payments: BlockPayments = new Map();
    for (const [index, transaction] of wanted.entries()) {
      const { block, hash } = transaction;
      const receipt = receipts[index] ?? (await this.receiptInBlock(block, hash));
      if (receipt?.blockHash !== block.hash) throw conflictingBlock(block.number);
      payments.set(hash, paymentsFromReceipt(transaction, receipt));
    }
    return payments;
  }

  /** For a transaction that is older than the node's index of them. */
  private async receiptInBlock(block: Block, txHash: string): Promise<Receipt | undefined> {
    const receipts = await this.endpoint.receipts.ofBlock({ ...block, transactions: [txHash] }, this.call);
    return receipts.find(({ transactionHash }) => transactionHash === txHash);
  }
}
