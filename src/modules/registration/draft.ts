import {
  type Chain,
  ConflictError,
  InvalidInputError,
  isFollowed,
  orderedId,
  requireConfirmedHeight,
  requireReachableFromBlock,
} from '../../domain';
import type { ChainFamily } from '../../providers';
import { type AddressKey, type NewAddress, type Owner, takesAsset } from '../accounts';
import type { BulkAddressDto } from './api/registration.dto';
import { assetIdsNamed } from './corrections/asset-choice';

/** An item as it would be stored. Its address has no `accountId` until the accounts have been looked up. */
export interface Draft {
  item: BulkAddressDto;
  chain: Chain;
  address: NewAddress;
  key: string;
}

export function addressTaken(message: string): ConflictError {
  return ConflictError.at('address', message, 'address_taken');
}

export function keyOf({ chainId, address, memo }: AddressKey): string {
  return `${chainId}\n${address}\n${memo}`;
}

export function bareKey({ chainId, address }: AddressKey): AddressKey {
  return { chainId, address, memo: '' };
}

/** Throws what is wrong with the item, as far as its chain shows. */
export function newAddress(item: BulkAddressDto, chain: Chain, family: ChainFamily): NewAddress {
  requireReachableFromBlock(chain, item.fromBlock);
  if (item.asset && item.assets) throw InvalidInputError.at('assets', 'give either asset or assets');
  const assetIds = assetIdsNamed(chain, item.asset ? [item.asset] : (item.assets ?? null));
  const { address, memo } = family.parseDestination(item.address, item.memo ?? null, chain.config.network);
  const defaultFromBlock = isFollowed(chain.config) ? requireConfirmedHeight(chain) + 1 : 0;
  return {
    id: orderedId(),
    accountId: '',
    chainId: chain.id,
    address,
    memo: memo ?? '',
    assetIds,
    label: item.label || null,
    fromBlock: item.fromBlock ?? defaultFromBlock,
    // A random delay, so that addresses registered together do not sync together.
    firstSyncInMs: isFollowed(chain.config) ? null : Math.random() * (chain.config.syncEveryMs ?? 0),
  };
}

export function bareAddressMissing({ address }: AddressKey): ConflictError {
  const message = `register ${address} without a memo first: it receives whatever has no memo or an unknown one`;
  return ConflictError.at('memo', message, 'bare_address_missing');
}

/** An address that is already registered passes if it has every asset and block that the item asks for. */
export function conflictWith(
  registered: Owner | NewAddress,
  { item, address }: Draft,
): ConflictError | undefined {
  if (registered.accountId !== address.accountId) return addressTaken('belongs to another account');
  const path = `PATCH /addresses/${registered.id}`;
  if (!(address.assetIds?.every((id) => takesAsset(registered, { id })) ?? registered.assetIds === null))
    return addressTaken(`is already registered for other assets. Change them with ${path}`);
  const starts = Object.entries(('assetFromBlocks' in registered && registered.assetFromBlocks) || {});
  if (
    starts.some(
      ([id, start = 0]) => takesAsset(address, { id: Number(id) }) && start > (item.fromBlock ?? Infinity),
    )
  )
    return addressTaken(`watches one of these assets from a later block. Lower assetsFromBlock with ${path}`);
  if (registered.fromBlock > (item.fromBlock ?? Infinity)) {
    return addressTaken(`is already registered from block ${registered.fromBlock}. Lower that with ${path}`);
  }
  return undefined;
}
