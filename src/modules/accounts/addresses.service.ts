import { Injectable } from '@nestjs/common';
import { found, InvalidInputError } from '../../domain';
import { Database, type Sql } from '../../platform/database';
import { type Page, type PageQuery, SequenceCursors } from '../../platform/http';
import { ChainFamilies } from '../../providers';
import { ChainsService } from '../chains';
import { AccountsService } from './accounts.service';
import type { Address } from './address';
import type { AddressFilterQuery, ExportedAddress } from './api/addresses.dto';
import {
  type AddressCriteria,
  AddressListsRepository,
  type ListedAddress,
} from './store/address-lists.repository';

const cursors = new SequenceCursors('addresses');

type Symbols = Map<number, string>;

/** Reads addresses for callers. Changes need catch-ups, so they are made in the registration module. */
@Injectable()
export class AddressesService {
  constructor(
    private readonly db: Database,
    private readonly addresses: AddressListsRepository,
    private readonly accounts: AccountsService,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
  ) {}

  async get(id: string, sql: Sql = this.db): Promise<Address> {
    return found((await this.findAll([id], sql))[0], 'address');
  }

  async findAll(ids: string[], sql: Sql): Promise<Address[]> {
    const rows = ids.length > 0 ? await this.addresses.list(sql, { ids }, 0, ids.length) : [];
    const symbols = await this.assetSymbols(sql, rows);
    return rows.map((row) => toAddress(row, symbols));
  }

  async ofAccount(accountId: string, query: PageQuery): Promise<Page<Address>> {
    const page = await this.list({ accountId }, query, toAddress);
    if (page.items.length === 0) await this.accounts.get(accountId);
    return page;
  }

  async search(filter: AddressFilterQuery, query: PageQuery): Promise<Page<Address>> {
    return this.list(await this.parse(filter), query, toAddress);
  }

  async export(filter: AddressFilterQuery, query: PageQuery): Promise<Page<ExportedAddress>> {
    return this.list(await this.parse(filter), query, (row, symbols) => {
      const { assets, assetFromBlocks, ...address } = toAddress(row, symbols);
      const starts = Object.entries(assetFromBlocks).map((pair) => pair.join('='));
      return {
        ...address,
        externalRef: row.externalRef,
        role: row.role,
        assets: assets?.join(' ') ?? null,
        assetFromBlocks: starts.join(' '),
      };
    });
  }

  private async parse(query: AddressFilterQuery): Promise<AddressCriteria> {
    const { address, ignoreCase, chainId, memo, status } = query;
    if (address === undefined) {
      // No index finds a memo by itself.
      if (memo !== undefined) throw InvalidInputError.at('address', 'is required with a memo');
      return { chainId, status };
    }
    const destinations = this.families.destinationSpellings(address);
    const memoInAddress = destinations.find((each) => each.memo !== null)?.memo ?? undefined;
    const otherCases = ignoreCase ? await this.addresses.addressesInAnyCase(this.db, address) : [];
    return {
      addresses: [...destinations.map((each) => each.address), ...otherCases],
      chainId,
      memo: memo ?? memoInAddress,
      status,
    };
  }

  private async list<Item>(
    filter: AddressCriteria,
    { cursor, limit }: PageQuery,
    present: (row: ListedAddress, symbols: Symbols) => Item,
  ): Promise<Page<Item>> {
    const rows = await this.addresses.list(this.db, filter, cursors.decode(cursor) ?? 0, limit + 1);
    const symbols = await this.assetSymbols(this.db, rows);
    return cursors.pageOf(rows, limit, (row) => present(row, symbols));
  }

  private assetSymbols(sql: Sql, rows: ListedAddress[]): Promise<Symbols> {
    return this.chains.assetSymbols(
      sql,
      rows.flatMap((row) => row.assetIds ?? Object.keys(row.assetFromBlocks ?? {}).map(Number)),
    );
  }
}

function toAddress(row: ListedAddress, symbols: Symbols): Address {
  const symbolOf = (id: number | string): string => symbols.get(Number(id)) ?? '';
  const assets = row.assetIds?.map(symbolOf) ?? null;
  const starts = Object.entries(row.assetFromBlocks ?? {}).map(([id, block]) => [symbolOf(id), block]);
  const lastMove = row.formerAccounts?.at(-1);
  return {
    id: row.id,
    accountId: row.accountId,
    chainId: row.chainId,
    address: row.address,
    memo: row.memo || null,
    asset: assets?.length === 1 ? (assets[0] ?? null) : null,
    assets,
    assetFromBlocks: Object.fromEntries(starts) as Record<string, number>,
    label: row.label,
    fromBlock: row.fromBlock,
    accountFromBlock: lastMove ? lastMove.toBlock + 1 : null,
    status: row.disabledFrom === null ? 'ACTIVE' : 'DISABLED',
    createdAt: row.createdAt,
  };
}
