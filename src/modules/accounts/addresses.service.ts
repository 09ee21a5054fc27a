import { Injectable } from '@nestjs/common';
import { found } from '../../domain';
import { Database, type Sql } from '../../platform/database';
import { CursorCodec, type Page, type PageQuery } from '../../platform/http';
import { ChainFamilies } from '../../providers';
import { ChainsService } from '../chains';
import { AccountsService } from './accounts.service';
import type { Address } from './address';
import type { AddressesQuery } from './api/addresses.dto';
import type { AddressEntity } from './store/address.entity';
import { AddressesRepository, type AddressFilter } from './store/addresses.repository';

const cursors = CursorCodec.bySequence('addresses');

/** Reads addresses for callers. Changes need catch-ups, so they are made in the registration module. */
@Injectable()
export class AddressesService {
  constructor(
    private readonly db: Database,
    private readonly addresses: AddressesRepository,
    private readonly accounts: AccountsService,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
  ) {}

  async get(id: string, sql: Sql = this.db): Promise<Address> {
    const row = found(await this.addresses.find(sql, id), 'address');
    return toAddress(row, await this.assetSymbols(sql, [row]));
  }

  async ofAccount(accountId: string, query: PageQuery): Promise<Page<Address>> {
    const page = await this.list({ accountId }, query);
    if (page.items.length === 0) await this.accounts.get(accountId);
    return page;
  }

  search({ address, chainId, memo, ...query }: AddressesQuery): Promise<Page<Address>> {
    const destinations = this.families.destinationSpellings(address);
    const memoInAddress = destinations.find((each) => each.memo !== null)?.memo ?? undefined;
    return this.list(
      { addresses: destinations.map((each) => each.address), chainId, memo: memo ?? memoInAddress },
      query,
    );
  }

  private async list(filter: AddressFilter, { cursor, limit }: PageQuery): Promise<Page<Address>> {
    const rows = await this.addresses.list(this.db, filter, cursors.decode(cursor) ?? 0, limit + 1);
    const symbols = await this.assetSymbols(this.db, rows);
    return cursors.page(
      rows,
      limit,
      (row) => row.seq,
      (row) => toAddress(row, symbols),
    );
  }

  private assetSymbols(sql: Sql, rows: AddressEntity[]): Promise<Map<number, string>> {
    return this.chains.assetSymbols(
      sql,
      rows.flatMap((row) => row.assetId ?? []),
    );
  }
}

function toAddress(row: AddressEntity, symbols: Map<number | null, string>): Address {
  return {
    id: row.id,
    accountId: row.accountId,
    chainId: row.chainId,
    address: row.address,
    memo: row.memo || null,
    asset: symbols.get(row.assetId) ?? null,
    label: row.label,
    fromBlock: row.fromBlock,
    status: row.disabledFrom === null ? 'ACTIVE' : 'DISABLED',
    createdAt: row.createdAt,
  };
}
