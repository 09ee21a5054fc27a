import { type Asset, netPostings, placementKey, type Posting } from '../../../domain';
import type { Call } from '../../call';
import type { RangeRequest } from '../../range-request';
import type { EvmEndpoint } from '../evm-endpoint';
import type { Log } from '../node/log';
import { conflictingBlock } from '../node/unreadable';
import type { BlockStamp } from '../node/wire';
import type { Bill } from './bills';
import { wrapIn } from './wraps';

interface BilledBlock {
  header: BlockStamp;
  bills: Bill[];
}

/** Reads the fees and wraps of one page. Each takes a receipt, which is fetched only for a registered address. */
export class PostingRead {
  constructor(
    private readonly endpoint: EvmEndpoint,
    private readonly request: RangeRequest,
    private readonly call: Call,
  ) {}

  async fees(coin: Asset, blocks: BilledBlock[]): Promise<Posting[]> {
    const candidates = blocks.flatMap(({ header, bills }) =>
      bills.map((bill) => ({
        kind: 'FEE' as const,
        asset: coin,
        address: bill.address,
        txHash: bill.txHash,
        amount: bill.change ?? 0n,
        blockHeight: header.number,
        blockHash: header.hash,
        blockTimeMs: header.timestamp * 1000,
        bill,
      })),
    );
    const { registered, unchecked } = await this.splitByRegistered(candidates);
    const unpriced = registered.filter(({ bill }) => bill.change === undefined);
    for (const [candidate, receipt] of await this.endpoint.receipts.inTheirBlocks(unpriced, this.call))
      candidate.amount = -(this.endpoint.dialect.feePaid(receipt, candidate.bill) ?? 0n);
    return [...netPostings(registered), ...unchecked];
  }

  /** The logs only say where to look, since a node may repeat one, or list those of a transaction that failed. */
  async wraps(logs: Log[]): Promise<Posting[]> {
    const { registered, unchecked } = await this.splitByRegistered(logs.flatMap((log) => this.wrapOf(log)));
    const heights = [...new Set(registered.map(({ blockHeight }) => blockHeight))];
    const blocks = new Map(
      (await this.endpoint.node.outlines(heights, this.call)).map((each) => [each.number, each]),
    );

    const candidates = new Map<string, Posting>();
    for (const candidate of registered) {
      const block = blocks.get(candidate.blockHeight);
      if (block?.hash !== candidate.blockHash) throw conflictingBlock(candidate.blockHeight);
      if (block.transactions.includes(candidate.txHash))
        candidates.set(placementKey(candidate), { ...candidate, blockTimeMs: block.timestamp * 1000 });
    }
    const receipts = await this.endpoint.receipts.inTheirBlocks([...candidates.values()], this.call);
    const wraps = receipts.flatMap(([{ blockTimeMs }, { status, logs: own }]) =>
      (status === 0 ? [] : own).flatMap((log) => this.wrapOf(log)).map((wrap) => ({ ...wrap, blockTimeMs })),
    );
    return [...netPostings(wraps), ...unchecked];
  }

  private wrapOf(log: Log): Posting[] {
    const asset = this.request.assets.find(({ contract, wrapped }) => wrapped && contract === log.address);
    const wrap = asset && wrapIn(log);
    const { transactionHash: txHash, blockNumber: blockHeight, blockHash } = log;
    return wrap ? [{ kind: 'WRAP', asset, ...wrap, txHash, blockHeight, blockHash, blockTimeMs: null }] : [];
  }

  /** Unregistered addresses' postings stay, with no time. If such an address is registered before the commit, the page is read again. */
  private async splitByRegistered<Candidate extends Posting>(
    candidates: Candidate[],
  ): Promise<{ registered: Candidate[]; unchecked: Posting[] }> {
    const { mayBeRegistered, registeredAmong } = this.request;
    const likely = candidates.filter(({ address }) => mayBeRegistered?.(address) ?? true);
    if (likely.length === 0) return { registered: [], unchecked: [] };
    const addresses = await registeredAmong([...new Set(likely.map(({ address }) => address))]);
    return {
      registered: likely.filter(({ address }) => addresses.has(address)),
      unchecked: likely.flatMap((candidate) =>
        addresses.has(candidate.address) ? [] : { ...candidate, blockTimeMs: null },
      ),
    };
  }
}
