import type { Call } from '../call';
import type { EvmEndpoint } from '../evm/evm-endpoint';
import { EvmRanges } from '../evm/ranges/evm-ranges';
import type { RangePage, RangeRequest } from '../range-request';
import { TransfersIndex } from './transfers-index';

/** Reads like any EVM node, but finds one address's past token transactions in Alchemy's index. */
export class AlchemyRanges extends EvmRanges {
  private readonly indexes = new WeakMap<EvmEndpoint, TransfersIndex>();

  protected override async readFrom(
    endpoint: EvmEndpoint,
    request: RangeRequest,
    call: Call,
  ): Promise<RangePage> {
    const { address, from } = request;
    const read = this.begin(endpoint, request, call);
    // The coin is read block by block, which leaves the index nothing to save.
    if (address === undefined || this.readsWholeBlocks(request.assets)) return read.page();

    // The index has no wraps, and may be what misled an earlier read.
    if (read.readsWraps || request.purpose.kind === 'healing') return read.page();

    const index = this.indexes.get(endpoint) ?? new TransfersIndex(endpoint.node.rpc);
    this.indexes.set(endpoint, index);
    const indexedTo = Math.min(request.to, await index.height(request.to, call));
    if (indexedTo < from) return read.page();

    // The index leaves out a token whose Transfer is not the standard's.
    for (const contract of read.tokenLogs.contracts) {
      if (!this.context.shapes.isIndexed(contract) || !(await index.knows(contract, call)))
        return read.page();
    }

    const { node } = endpoint;
    const { rows, to } = await index.find(address, read.tokenLogs.contracts, from, indexedTo, call);
    const end = await node.nearest(to, 'below', call);
    if (end.number < from) return read.page();
    const transactions = [...new Map(rows.map((row) => [`${row.blockNum} ${row.hash}`, row])).values()];
    const receipts = await endpoint.receipts.ofTransactions(
      transactions.map((row) => row.hash),
      call,
    );

    // A row whose receipt is elsewhere or missing comes from a block that was replaced. That block is read itself.
    const replacedHeights = new Set(
      transactions
        .filter((row, position) => receipts[position]?.blockNumber !== row.blockNum)
        .map((row) => row.blockNum),
    );
    for (const height of replacedHeights) await read.proveKept(height, height, []);
    const logs = receipts
      .flatMap((receipt) => (receipt ? read.tokenLogs.inReceipt(receipt) : []))
      .filter((log) => log.blockNumber >= from && log.blockNumber <= to);
    return read.finish(end, [
      ...logs,
      ...(await read.tokenLogs.inBlocks(await node.headers([...replacedHeights], call))),
    ]);
  }
}
