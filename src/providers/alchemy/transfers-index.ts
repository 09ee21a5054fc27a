import { z } from 'zod';
import type { Call } from '../call';
import { hash, quantity, toQuantity } from '../evm/node/wire';
import { parseAnswer, ProviderError } from '../provider-error';
import type { JsonRpc } from '../transport/json-rpc';

/** No real block has this many pages of rows for one address. */
const MAX_PAGES_IN_A_BLOCK = 50;

/** A row is used only to find its transaction. The index has no status, and its amounts and log numbers are unreliable. */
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
  private readonly knownContracts = new Set<string>();

  constructor(private readonly rpc: JsonRpc) {}

  /** The block of the index's newest row. A range beyond that block may be answered with an empty list. */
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

  /** Whether the index has any transfer of this token. */
  async knows(contract: string, call: Call): Promise<boolean> {
    if (this.knownContracts.has(contract)) return true;
    const query = { fromBlock: '0x0', toBlock: 'indexed', contractAddresses: [contract], maxCount: '0x1' };
    if ((await this.page(query, call)).transfers.length > 0) this.knownContracts.add(contract);
    return this.knownContracts.has(contract);
  }

  /** The address's rows in both directions, complete up to the returned `to`, which may be below the requested one. */
  async find(
    address: string,
    contracts: string[],
    from: number,
    to: number,
    call: Call,
  ): Promise<{ rows: IndexRow[]; to: number }> {
    const sent = await this.fetchWholeBlocks(
      { fromAddress: address, contractAddresses: contracts },
      from,
      to,
      call,
    );
    const received = await this.fetchWholeBlocks(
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

  /** A page key expires after ten minutes, so it is followed only to the end of a block, and never kept. */
  private async fetchWholeBlocks(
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
      // The rows are taken as complete below the last one's block, which is true only if they are in order.
      if (rows.some((row, position) => row.blockNum < (rows[position - 1]?.blockNum ?? from)))
        throw new ProviderError('bad_data', 'Provider sent asset transfers out of order.');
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
