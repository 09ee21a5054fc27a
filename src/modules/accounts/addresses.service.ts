import { Injectable } from '@nestjs/common';
import { type Chain, ChainsService, destinationSpellings, requireEnabled } from '../chains';
import { isFollowed } from '../../platform/config';
import { Database, type Transaction } from '../../platform/database';
import { CursorCodec, found, type Page, pageBySequence, type PageQuery, Problem } from '../../platform/http';
import { type RunDto, RunQueue } from '../sync-runs';
import { Ingestion } from '../ledger';
import { AccountsService } from './accounts.service';
import type { AddressDto, AddressesQuery, RegisterAddressDto, UpdateAddressDto } from './addresses.dto';
import { type AddressSettings, AddressesRepository } from './addresses.repository';
import { addressTaken, Registrar } from './registrar';

const cursors = CursorCodec.bySequence('addresses');

@Injectable()
export class AddressesService {
  constructor(
    private readonly db: Database,
    private readonly addresses: AddressesRepository,
    private readonly accounts: AccountsService,
    private readonly registrar: Registrar,
    private readonly chains: ChainsService,
    private readonly ingestion: Ingestion,
    private readonly runs: RunQueue,
  ) {}

  register(accountId: string, item: RegisterAddressDto): Promise<AddressDto> {
    return this.db.transaction(async (tx) => {
      const [registration] = await this.registrar.register(tx, [{ ...item, accountId }]);
      if (registration?.kind === 'refused') throw registration.problem;
      if (registration?.kind !== 'created') throw addressTaken('is already registered');
      const { id, fromBlock } = registration.address;
      if (registration.catchUpTo !== null)
        await this.runs.add(tx, { targetType: 'ADDRESS', targetId: id, fromBlock });
      return found(await this.addresses.find(tx, id), 'address');
    });
  }

  async get(id: string): Promise<AddressDto> {
    return found(await this.addresses.find(this.db, id), 'address');
  }

  async ofAccount(accountId: string, { cursor, limit }: PageQuery): Promise<Page<AddressDto>> {
    const addresses = await this.addresses.ofAccount(
      this.db,
      accountId,
      cursors.decode(cursor) ?? 0,
      limit + 1,
    );
    if (addresses.length === 0) await this.accounts.get(accountId);
    return pageBySequence(cursors, addresses, limit);
  }

  async search({ address, chainId, memo, cursor, limit }: AddressesQuery): Promise<Page<AddressDto>> {
    const destinations = destinationSpellings(address);
    const filter = {
      chainId,
      memo: memo ?? destinations.find((each) => each.memo !== null)?.memo ?? undefined,
    };
    const spellings = destinations.map((each) => each.address);
    return pageBySequence(
      cursors,
      await this.addresses.search(this.db, spellings, filter, cursors.decode(cursor) ?? 0, limit + 1),
      limit,
    );
  }

  async sync(id: string, fromBlock: number | undefined): Promise<RunDto> {
    const { chainId } = await this.get(id);
    if (requireEnabled(await this.chains.find(this.db, chainId), chainId).config.provider === 'push') {
      throw new Problem(
        409,
        'chain_has_no_history',
        `${chainId} is a push chain, so there is nowhere to fetch from.`,
      );
    }
    return this.db.transaction((tx) =>
      this.runs.offer(tx, { targetType: 'ADDRESS', targetId: id, fromBlock, fromOwnBlock: true }),
    );
  }

  async update(id: string, change: UpdateAddressDto): Promise<AddressDto> {
    const address = await this.get(id);
    return this.db.transaction(async (tx) => {
      const chain = await this.chains.lock(tx, address.chainId);
      const before = await this.addresses.settings(tx, id);
      const { label = before.label, fromBlock = before.fromBlock } = change;
      const isLowered = fromBlock < before.fromBlock;
      if (isLowered) await this.ingestion.cover(tx, chain, id, fromBlock);
      if (fromBlock > before.fromBlock && (await this.ingestion.hasSeenBelow(tx, id, fromBlock))) {
        const detail =
          'A transfer below that block has been announced as SEEN, so its end will be announced too.';
        throw new Problem(409, 'transfer_in_progress', detail);
      }

      const unreadFrom = Math.min(before.disabledFrom ?? Infinity, isLowered ? fromBlock : Infinity);
      const isActive =
        change.status === undefined ? before.disabledFrom === null : change.status === 'ACTIVE';
      if (isActive) await this.catchUp(tx, chain, id, unreadFrom);
      const disabledFrom = isActive
        ? null
        : Math.min(unreadFrom, await this.firstUnreadBlock(tx, chain, address, before));
      return this.addresses.update(tx, id, { label: label || null, fromBlock, disabledFrom });
    });
  }

  private async catchUp(tx: Transaction, chain: Chain, id: string, fromBlock: number): Promise<void> {
    // The follower reads all above its confirmed cursor anyway.
    const lastOwed = isFollowed(chain.config) ? (chain.confirmedHeight ?? -1) : Number.MAX_SAFE_INTEGER;
    if (fromBlock > lastOwed || chain.config.provider === 'push') return;
    // The run would fail at once, and the blocks would stay unread.
    requireEnabled(chain, chain.id);
    await this.runs.add(tx, { targetType: 'ADDRESS', targetId: id, fromBlock });
  }

  /** A run that is still catching up on the address will skip it from now on, so then its whole past is owed. */
  private async firstUnreadBlock(
    tx: Transaction,
    chain: Chain,
    { id, accountId }: AddressDto,
    { fromBlock }: AddressSettings,
  ): Promise<number> {
    const next = (chain.confirmedHeight ?? -1) + 1;
    const isCatchingUp = await this.runs.anyActive(tx, { ADDRESS: id, ACCOUNT: accountId, CHAIN: chain.id });
    return isCatchingUp ? Math.min(fromBlock, next) : next;
  }
}
