import type { Asset, Entry } from '../../../domain';
import type { Call, DecodedBlock, RangeRequest } from '../../adapter';
import { coinPayments, paymentsFromReceipt } from './coin-payments';
import type { EvmEndpoint } from '../evm-endpoint';
import { assertLinked, heightsBetween } from '../node/evm-node';
import { numberedEntries } from '../numbering';
import { touchingWatched } from '../ranges/touching-watched';
import type { BlockPayments } from './traces';
import { conflictingBlock } from '../node/unreadable';
import type { Block, Header, Receipt } from '../node/wire';

export interface Coins {
  blocks: Block[];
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
    const blocks = await this.endpoint.node.blocks(heightsBetween(this.request.from, end.number), this.call);
    assertLinked(blocks, end);
    if (traces) return this.fromTraces(blocks, end);
    const payments = await this.ownValues(blocks);
    return { blocks, entries: blocks.flatMap((block) => this.decode(block, payments)), traced: [] };
  }

  /** A block that was traced at the head is not traced again: by now the node may have dropped its state. */
  private async fromTraces(blocks: Block[], end: Header): Promise<Coins> {
    const range = { fromBlock: this.request.from, toBlock: end.number };
    const kept = (await this.request.decoded?.find([this.coin], range)) ?? [];
    const byHash = new Map(kept.map(({ hash, entries }) => [hash, entries]));
    const others = blocks.filter(({ hash }) => !byHash.has(hash));
    const payments = await this.endpoint.tracer.trace(others, this.call);
    const traced: DecodedBlock[] = [];
    for (const [index, block] of others.entries()) {
      const entries = this.decode(block, payments[index] as BlockPayments);
      byHash.set(block.hash, entries);
      if (block.transactions.length > 0) traced.push({ height: block.number, hash: block.hash, entries });
    }
    return { blocks, entries: blocks.flatMap(({ hash }) => byHash.get(hash) ?? []), traced };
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
