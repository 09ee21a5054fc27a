import type { Call } from '../call';
import type { EvmEndpoint } from '../evm/evm-endpoint';
import { EvmRanges } from '../evm/ranges/evm-ranges';
import { ProviderError, RefusalError } from '../provider-error';
import type { RangePage, RangeRequest } from '../range-request';
import { type IndexRow, TransfersIndex } from './transfers-index';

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

    const found = await this.search(endpoint, request, address, read.tokenLogs.contracts, call).catch(
      unlessUseless,
    );
    if (!found) return read.page();

    const { node } = endpoint;
    const { rows, to } = found;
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

  /** Undefined where the index cannot tell. */
  private async search(
    endpoint: EvmEndpoint,
    { from, to }: RangeRequest,
    address: string,
    contracts: string[],
    call: Call,
  ): Promise<{ rows: IndexRow[]; to: number } | undefined> {
    const index = this.indexes.get(endpoint) ?? new TransfersIndex(endpoint.node.rpc);
    this.indexes.set(endpoint, index);
    const indexedTo = Math.min(to, await index.height(to, call));
    if (indexedTo < from) return undefined;

    // The index leaves out a token whose Transfer is not the standard's.
    for (const contract of contracts)
      if (!this.context.shapes.isIndexed(contract) || !(await index.knows(contract, call))) return undefined;
    return index.find(address, contracts, from, indexedTo, call);
  }
}

/** For `catch`: the index is only a short cut, so one that refuses or talks nonsense must not keep logs from being read. */
function unlessUseless(error: unknown): undefined {
  if (error instanceof RefusalError || (error instanceof ProviderError && error.kind === 'bad_data'))
    return undefined;
  throw error;
}
