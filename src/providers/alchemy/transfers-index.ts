import { z } from 'zod';
import type { Call } from '../adapter';
import { hash, quantity, toQuantity } from '../evm/wire';
import { parseAnswer, ProviderError } from '../provider-error';
import type { JsonRpc } from '../transport/json-rpc';

/** One block of one address that holds more rows than this is no real one. */
const MAX_PAGES_IN_A_BLOCK = 50;

/** Only where a transaction is. The index has no status, and its amounts and log numbers are not to be trusted. */
const pageSchema = z.object({
  transfers: z.array(z.object({ blockNum: quantity, hash })),
  pageKey: z.string().nullish(),
});

export type IndexPage = z.output<typeof pageSchema>;
export type IndexRow = IndexPage['transfers'][number];

export function parseIndexPage(answer: unknown): IndexPage {
  return parseAnswer(pageSchema, answer, 'asset transfers');
}

/** Alchemy's index of token transfers, on one endpoint. */
export class TransfersIndex {
  private knownHeight = -1;

  constructor(private readonly rpc: JsonRpc) {}

  /**
   * A block that the index has surely reached: that of the newest row in it. Nothing says what a range beyond the
   * index yields, and it may be an empty list.
   */
  async height(wanted: number, call: Call): Promise<number> {
    if (this.knownHeight < wanted) {
      const fromBlock = toQuantity(Math.max(0, this.knownHeight));
      const { transfers } = await this.page(
        { fromBlock, toBlock: 'indexed', order: 'desc', maxCount: '0x1' },
        call,
      );
      this.knownHeight = Math.max(this.knownHeight, transfers[0]?.blockNum ?? -1);
    }
    return this.knownHeight;
  }

  /** The address's rows in both directions, whole for the blocks up to the `to` that it gives back. */
  async find(
    address: string,
    contracts: string[],
    from: number,
    to: number,
    call: Call,
  ): Promise<{ rows: IndexRow[]; to: number }> {
    const sent = await this.drain({ fromAddress: address, contractAddresses: contracts }, from, to, call);
    const received = await this.drain(
      { toAddress: address, contractAddresses: contracts },
      from,
      sent.to,
      call,
    );
    return {
      rows: [...sent.rows, ...received.rows].filter((row) => row.blockNum <= received.to),
      to: received.to,
    };
  }

  /** A page key dies after ten minutes, so it is followed only to the end of a block, and never kept. */
  private async drain(
    filter: object,
    from: number,
    to: number,
    call: Call,
  ): Promise<{ rows: IndexRow[]; to: number }> {
    const query = {
      ...filter,
      fromBlock: toQuantity(from),
      toBlock: toQuantity(to),
      order: 'asc',
      maxCount: '0x3e8',
    };
    const rows: IndexRow[] = [];
    let pageKey: string | undefined;
    for (let pages = 0; pages < MAX_PAGES_IN_A_BLOCK; pages++) {
      const page = await this.page({ ...query, pageKey }, call);
      if (page.transfers.some(({ blockNum }) => blockNum < from || blockNum > to)) {
        throw new ProviderError('bad_data', 'Provider sent asset transfers that were not asked for.');
      }
      rows.push(...page.transfers);
      if (!page.pageKey) return { rows, to };
      const lastBlock = rows.at(-1)?.blockNum ?? from;
      if (lastBlock > from) return { rows, to: lastBlock - 1 };
      pageKey = page.pageKey;
    }
    throw new ProviderError('bad_data', `Provider sent endless pages of asset transfers for block ${from}.`);
  }

  private async page(query: object, call: Call): Promise<IndexPage> {
    const params = [{ ...query, category: ['erc20'] }];
    return parseIndexPage(await this.rpc.call({ method: 'alchemy_getAssetTransfers', params }, call));
  }
}
