import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type Chain,
  ChainsService,
  formatOf,
  requireAsset,
  requireConfirmedHeight,
  requireEnabled,
} from '../chains';
import { isFollowed } from '../../platform/config';
import type { Transaction } from '../../platform/database';
import { Problem } from '../../platform/http';
import { AccountsRepository } from './accounts.repository';
import type { BulkAddressDto } from './addresses.dto';
import {
  type AddressKey,
  AddressesRepository,
  type NewAddress,
  type StoredAddress,
} from './addresses.repository';

export type Registration =
  | {
      kind: 'created';
      address: NewAddress;
      /** The blocks from its `fromBlock` to this one need a run. */ catchUpTo: number | null;
    }
  | { kind: 'existing' }
  | { kind: 'refused'; problem: Problem };

interface Draft {
  item: BulkAddressDto;
  chain: Chain;
  address: NewAddress;
}

function refusal(status: number, code: string, field: string, message: string): Problem {
  return new Problem(status, code, `${field}: ${message}`, { errors: [{ field, message }] });
}

export function addressTaken(message: string): Problem {
  return refusal(409, 'address_taken', 'address', message);
}

function keyOf({ chainId, address, memo }: AddressKey): string {
  return `${chainId}\n${address}\n${memo}`;
}

/** Registers addresses, one or ten thousand, in a few statements. */
@Injectable()
export class Registrar {
  constructor(
    private readonly chains: ChainsService,
    private readonly accounts: AccountsRepository,
    private readonly addresses: AddressesRepository,
  ) {}

  /** Gives what became of each item. If any was refused, the caller must roll back. */
  async register(tx: Transaction, items: BulkAddressDto[]): Promise<Registration[]> {
    const chains = await this.chains.lockAll(tx, [...new Set(items.map((item) => item.chainId))]);
    const knownIds = await this.accounts.existing(tx, [
      ...new Set(items.flatMap((item) => item.accountId ?? [])),
    ]);
    const idsByRef = await this.accounts.ensure(tx, [
      ...new Set(items.flatMap((item) => item.externalRef ?? [])),
    ]);

    const drafts = items.map((item): Draft | Problem => {
      const accountId = item.accountId ?? idsByRef.get(item.externalRef ?? '');
      if (accountId === undefined || (item.accountId !== undefined && !knownIds.has(accountId))) {
        return refusal(404, 'account_not_found', 'accountId', 'there is no such account');
      }
      try {
        return draft(
          item,
          accountId,
          chains.find((chain) => chain.id === item.chainId),
        );
      } catch (error) {
        if (error instanceof Problem && error.status < 500) return error;
        throw error;
      }
    });

    const addresses = drafts.flatMap((each) => (each instanceof Problem ? [] : each.address));
    const createdIds = await this.addresses.insert(tx, addresses);
    const others = await this.addresses.findByKeys(tx, [
      ...addresses.filter(({ id }) => !createdIds.has(id)),
      ...addresses.filter(({ memo }) => memo !== '').map((address) => ({ ...address, memo: '' })),
    ]);
    const stored = new Map(others.map((address) => [keyOf(address), address]));

    return drafts.map((each) => {
      if (each instanceof Problem) return { kind: 'refused', problem: each };
      const { address, chain } = each;
      const problem = objection(each, stored, createdIds.has(address.id));
      if (problem) return { kind: 'refused', problem };
      if (!createdIds.has(address.id)) return { kind: 'existing' };
      const isPast = isFollowed(chain.config) && address.fromBlock <= (chain.confirmedHeight ?? -1);
      return { kind: 'created', address, catchUpTo: isPast ? chain.confirmedHeight : null };
    });
  }
}

function draft(item: BulkAddressDto, accountId: string, configured: Chain | undefined): Draft {
  const chain = requireEnabled(configured, item.chainId);
  const { provider, syncEveryMs } = chain.config;
  const assetId = item.asset ? requireAsset(chain, item.asset).id : null;
  const { address, memo } = formatOf(provider).destination(item.address, item.memo ?? null);
  const dutyStart = isFollowed(chain.config) ? requireConfirmedHeight(chain) + 1 : 0;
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
      fromBlock: item.fromBlock ?? dutyStart,
      // A phase of its own, so that addresses registered together do not sync together.
      firstSyncInMs: isFollowed(chain.config) ? null : Math.random() * (syncEveryMs ?? 0),
    },
  };
}

/** An item that is already stored passes only if the stored address watches all that the item asks for. */
function objection(
  { item, address }: Draft,
  stored: Map<string, StoredAddress>,
  isNew: boolean,
): Problem | undefined {
  if (address.memo !== '' && !stored.has(keyOf({ ...address, memo: '' }))) {
    const message = `register ${address.address} without a memo first: it receives whatever has no memo or an unknown one`;
    return refusal(409, 'bare_address_missing', 'memo', message);
  }
  const twin = isNew ? undefined : stored.get(keyOf(address));
  if (!twin) return undefined;
  if (twin.accountId !== address.accountId) return addressTaken('belongs to another account');
  if (twin.assetId !== null && twin.assetId !== address.assetId) {
    return addressTaken('is already registered for one other asset. An address watches one asset, or all');
  }
  if (twin.fromBlock > (item.fromBlock ?? Infinity)) {
    return addressTaken(
      `is already registered from block ${twin.fromBlock}. Lower that with PATCH /addresses/${twin.id}`,
    );
  }
  return undefined;
}
