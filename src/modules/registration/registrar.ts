import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type Chain,
  ConflictError,
  DomainError,
  isFollowed,
  NotFoundError,
  requireAsset,
  requireConfirmedHeight,
  requireEnabled,
  requireReachableFromBlock,
  TryLaterError,
} from '../../domain';
import type { Transaction } from '../../platform/database';
import { ChainFamilies, type ChainFamily } from '../../providers';
import { AccountsService, AddressBook, type AddressKey, type NewAddress, type Owner } from '../accounts';
import { ChainsService } from '../chains';
import type { BulkAddressDto } from './api/registration.dto';

export type Registration =
  | {
      kind: 'created';
      address: NewAddress;

      chain: Chain;
    }
  | { kind: 'existing' }
  | { kind: 'refused'; error: DomainError };

interface Draft {
  item: BulkAddressDto;
  chain: Chain;
  address: NewAddress;
}

export function addressTaken(message: string): ConflictError {
  return ConflictError.at('address', message, 'address_taken');
}

function noSuchAccount(): NotFoundError {
  const error = { field: 'accountId', message: 'there is no such account' };
  return new NotFoundError('account_not_found', `${error.field}: ${error.message}`, { fields: [error] });
}

function keyOf({ chainId, address, memo }: AddressKey): string {
  return `${chainId}\n${address}\n${memo}`;
}

/** Registers addresses, one or ten thousand, in a few statements. */
@Injectable()
export class Registrar {
  constructor(
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly accounts: AccountsService,
    private readonly addresses: AddressBook,
  ) {}

  /** Gives what became of each item. If any was refused, the caller must roll back. */
  async register(tx: Transaction, items: BulkAddressDto[]): Promise<Registration[]> {
    const chains = await this.chains.lockAll(tx, [...new Set(items.map((item) => item.chainId))]);
    const knownIds = await this.accounts.existing(
      tx,
      items.flatMap((item) => item.accountId ?? []),
    );
    const idsByRef = await this.accounts.findOrCreate(
      tx,
      items.flatMap((item) => item.externalRef ?? []),
    );

    const drafts = items.map((item): Draft | DomainError => {
      const accountId = item.accountId ?? idsByRef.get(item.externalRef ?? '');
      if (accountId === undefined || (item.accountId && !knownIds.has(accountId))) {
        return noSuchAccount();
      }
      try {
        const chain = requireEnabled(
          chains.find(({ id }) => id === item.chainId),
          item.chainId,
        );
        return draft(item, accountId, chain, this.families.of(chain.config));
      } catch (error) {
        if (error instanceof DomainError && !(error instanceof TryLaterError)) return error;
        throw error;
      }
    });

    const addresses = drafts.flatMap((each) => (each instanceof DomainError ? [] : each.address));
    const createdIds = await this.addresses.add(tx, addresses);
    const others = await this.addresses.findByKeys(tx, [
      ...addresses.filter(({ id }) => !createdIds.has(id)),
      ...addresses.filter(({ memo }) => memo !== '').map((address) => ({ ...address, memo: '' })),
    ]);
    const stored = new Map(others.map((address) => [keyOf(address), address]));

    return drafts.map((each) => {
      if (each instanceof DomainError) return { kind: 'refused', error: each };
      const { address, chain } = each;
      const error = conflictWithRegistered(each, stored, createdIds.has(address.id));
      if (error) return { kind: 'refused', error };
      if (!createdIds.has(address.id)) return { kind: 'existing' };
      return { kind: 'created', address, chain };
    });
  }
}

function draft(item: BulkAddressDto, accountId: string, chain: Chain, family: ChainFamily): Draft {
  requireReachableFromBlock(chain, item.fromBlock);
  const assetId = item.asset ? requireAsset(chain, item.asset).id : null;
  const { address, memo } = family.parseDestination(item.address, item.memo ?? null);
  const defaultFromBlock = isFollowed(chain.config) ? requireConfirmedHeight(chain) + 1 : 0;
  return {
    item,
    chain,
    address: {
      id: randomUUID(),
      accountId,
      chainId: chain.id,
      address,
      memo: memo ?? '',
      assetId,
      label: item.label || null,
      fromBlock: item.fromBlock ?? defaultFromBlock,
      // A random delay, so that addresses registered together do not sync together.
      firstSyncInMs: isFollowed(chain.config) ? null : Math.random() * (chain.config.syncEveryMs ?? 0),
    },
  };
}

/** A memo needs its bare address. An address that is already registered passes if it watches all that the item asks for. */
function conflictWithRegistered(
  { item, address }: Draft,
  stored: Map<string, Owner>,
  isNew: boolean,
): DomainError | undefined {
  if (address.memo !== '' && !stored.has(keyOf({ ...address, memo: '' }))) {
    const message = `register ${address.address} without a memo first: it receives whatever has no memo or an unknown one`;
    return ConflictError.at('memo', message, 'bare_address_missing');
  }
  const registered = isNew ? undefined : stored.get(keyOf(address));
  if (!registered) return undefined;
  if (registered.accountId !== address.accountId) return addressTaken('belongs to another account');
  if (registered.assetId !== null && registered.assetId !== address.assetId) {
    return addressTaken('is already registered for one other asset. An address watches one asset, or all');
  }
  if (registered.fromBlock > (item.fromBlock ?? Infinity)) {
    return addressTaken(
      `is already registered from block ${registered.fromBlock}. Lower that with PATCH /addresses/${registered.id}`,
    );
  }
  return undefined;
}
