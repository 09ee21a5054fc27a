import { Injectable } from '@nestjs/common';
import {
  type Asset,
  type Chain,
  cursorsOf,
  type DecodedBlock,
  type DecodedBlockStore,
  endpointId,
  endpointNumbers,
  type Entry,
} from '../../domain';
import { Database } from '../../platform/database';
import { DecodedBlocksRepository } from './store/decoded-blocks.repository';

/** Bounds the table while a chain's finality stands still. */
const MAX_KEPT_BLOCKS = 100_000;

type StoredEntry = Omit<Entry, 'asset' | 'amount' | 'blockHeight' | 'blockHash' | 'readBy'> & {
  asset: number;
  amount: string;
};

/**
 * Keeps what adapters decoded at the head until it is confirmed, for whichever replica follows the chain by then.
 * A block's hash fixes its content, so writing needs no lease and a reorg needs no clean-up.
 */
@Injectable()
export class DecodedBlocks {
  constructor(
    private readonly db: Database,
    private readonly rows: DecodedBlocksRepository,
  ) {}

  of({ id: chainId, config }: Chain): DecodedBlockStore {
    const numberOf = endpointNumbers(config);
    const scopeOf = (assets: Asset[]): { chainId: string; assetIds: string } => ({
      chainId,
      assetIds: assets
        .map(({ id }) => id)
        .sort((a, b) => a - b)
        .join(),
    });
    return {
      keep: (assets, blocks) =>
        this.rows.add(
          this.db,
          scopeOf(assets),
          blocks.map(({ header, ...block }) => ({
            ...block,
            parentHash: header?.parentHash ?? null,
            timeMs: header?.timeMs ?? null,
            entries: serialize(block.entries),
            readBy: endpointId(config, block.readBy),
          })),
        ),
      find: async (assets, range) =>
        (await this.rows.within(this.db, scopeOf(assets), range)).map(({ parentHash, timeMs, ...row }) => {
          const header = parentHash === null || timeMs === null ? null : { parentHash, timeMs };
          const block = { ...row, header, readBy: numberOf(row.readBy) };
          return { ...block, entries: parse(block, assets) };
        }),
      nextHeight: (assets, above) => this.rows.nextHeight(this.db, scopeOf(assets), above),
    };
  }

  forgetConfirmed(chain: Chain): Promise<void> {
    const { scanned, confirmed } = cursorsOf(chain);
    return this.rows.forgetUpTo(
      this.db,
      chain.id,
      Math.max(confirmed.height, scanned.height - MAX_KEPT_BLOCKS),
    );
  }
}

function serialize(entries: Entry[]): string {
  return JSON.stringify(
    entries.map((entry) => ({
      ...entry,
      asset: entry.asset.id,
      amount: String(entry.amount),
      blockHeight: undefined,
      blockHash: undefined,
    })),
  );
}

function parse(
  { entries, height, hash, readBy }: Omit<DecodedBlock, 'entries'> & { entries: string },
  assets: Asset[],
): Entry[] {
  const byId = new Map(assets.map((asset) => [asset.id, asset]));
  return (JSON.parse(entries) as StoredEntry[]).map((entry) => ({
    ...entry,
    asset: byId.get(entry.asset) as Asset,
    amount: BigInt(entry.amount),
    blockHeight: height,
    blockHash: hash,
    readBy,
  }));
}
