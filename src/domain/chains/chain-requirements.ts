import { ConflictError, InvalidInputError, NotFoundError, UnavailableError } from '../errors';
import { type Asset, type Chain, findAsset } from './chain';
import { isFollowed } from './chain-config';

// What a request needs of its chain. Each `require…` gives what was asked for, or throws the refusal.

export function unsupportedChain(id: string): NotFoundError {
  const message = `${id} is unknown or disabled`;
  return new NotFoundError('unsupported_chain', `The chain ${message}.`, {
    title: 'Unsupported chain',
    fields: [{ field: 'chainId', message }],
  });
}

export function requireEnabled(chain: Chain | undefined, id: string): Chain {
  if (!chain?.enabled) throw unsupportedChain(id);
  return chain;
}

export function unsupportedAsset(chain: Chain, symbol: string): NotFoundError {
  const message = `${symbol} is not watched on ${chain.id}`;
  return new NotFoundError('unsupported_asset', `The asset ${message}.`, {
    title: 'Unsupported asset',
    fields: [{ field: 'asset', message }],
  });
}

export function requireAsset(chain: Chain, symbol: string): Asset {
  const asset = findAsset(chain, symbol);
  if (!asset?.enabled) throw unsupportedAsset(chain, symbol);
  return asset;
}

export function cannotLookUp({ id, config }: Chain): ConflictError {
  const message = `${id} is a ${config.provider} chain, which cannot look transactions up.`;
  return new ConflictError('chain_cannot_look_up', message);
}

export function providerUnavailable(message: string): UnavailableError {
  return new UnavailableError('provider_unavailable', message, 5);
}

/** A followed chain has no confirmed cursor until it is first read, and until then "from now on" names no block. */
export function requireConfirmedHeight(chain: Chain): number {
  if (chain.confirmedHeight !== null) return chain.confirmedHeight;
  throw new UnavailableError('chain_not_ready', `The chain ${chain.id} has not been read yet.`, 2);
}

/** Far more than any planned cut-over. A `fromBlock` beyond it is another chain's, or mistyped, and no deposit would ever be announced. */
const MAX_BLOCKS_AHEAD = 1_000_000;

export function fromBlockFault(
  { config, headHeight }: Chain,
  fromBlock: number | null | undefined,
): string | undefined {
  const isTooHigh =
    isFollowed(config) && headHeight !== null && (fromBlock ?? 0) > headHeight + MAX_BLOCKS_AHEAD;
  return isTooHigh
    ? `is more than ${MAX_BLOCKS_AHEAD} blocks above the chain's head, ${headHeight}`
    : undefined;
}

export function requireReachableFromBlock(
  chain: Chain,
  fromBlock: number | null | undefined,
  field = 'fromBlock',
): void {
  const fault = fromBlockFault(chain, fromBlock);
  if (fault !== undefined) throw InvalidInputError.at(field, fault);
}
