import { Address, xdr } from '@stellar/stellar-base';
import type { Asset } from '../../../domain';
import { chunks } from '../../reading/chunks';
import type { ClassicAssets } from './classic-assets';
import { TOKEN_EVENTS } from './token-events';

export interface EventFilter {
  type: 'contract';
  contractIds: string[];
  topics: string[][];
}

const MAX_CONTRACTS_IN_A_FILTER = 5;
const MAX_FILTERS = 5;

export function symbolTopic(name: string): string {
  return xdr.ScVal.scvSymbol(name).toXDR('base64');
}

/**
 * The filters for these assets' events, in groups that fit one request each. Only classic assets are filtered by
 * `address`: a contract token may name one of its M… addresses, which no pattern matches.
 */
export function filterGroups(
  assets: Asset[],
  address: string | undefined,
  classic: ClassicAssets,
): EventFilter[][] {
  const contracts = assets.flatMap((asset) => asset.contract ?? []);
  const byParty = address === undefined ? [] : contracts.filter((each) => classic.has(each));
  const inFull = contracts.filter((each) => !byParty.includes(each));
  const names = [...TOKEN_EVENTS.keys(), ...(assets.some(({ native }) => native) ? ['fee'] : [])];
  const ofAll = filtersOf(
    inFull,
    names.map((name) => [symbolTopic(name), '**']),
  );
  return chunks(
    [...(address === undefined ? [] : filtersOf(byParty, patternsOfParty(address))), ...ofAll],
    MAX_FILTERS,
  );
}

/** Without a closing `**`, a pattern matches only events with exactly as many topics. */
function filtersOf(contracts: string[], topics: string[][]): EventFilter[] {
  return chunks(contracts, MAX_CONTRACTS_IN_A_FILTER).map((contractIds) => ({
    type: 'contract',
    contractIds,
    topics,
  }));
}

function patternsOfParty(address: string): string[][] {
  const party = Address.fromString(address).toScVal().toXDR('base64');
  return [
    ['*', party, '**'],
    ['*', '*', party, '**'],
  ];
}
