import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import type { AssetConfig } from '../../domain';
import type { ForkingAdapter, TraitsOf } from '../adapter';
import { ChainFamily, type ChainSettings, type ListingTerms, type OpenEndpoints } from '../chain-family';
import { pooledAdapter } from '../pooled-adapter';
import type { AssetSchema } from '../settings/common-settings';
import { JsonRpc } from '../transport/json-rpc';
import { EndpointPool } from '../transport/pool/endpoint-pool';
import type { RpcErrorCodes } from '../transport/rpc-replies';
import { EvmBalances } from './balances/evm-balances';
import { BalanceRead } from './checking/balance-read';
import { EvmChecker } from './checking/evm-checker';
import { listingFault } from './coin/listing-fault';
import { EvmEndpoint } from './evm-endpoint';
import { EVM_PRESETS } from './evm-presets';
import { evmAssetSchema, type EvmChain, type EvmSettings, evmSettingsSchema } from './evm-settings';
import { evmSpelling } from './evm-spelling';
import { HeadTracker } from './node/head-tracker';
import { EvmRanges } from './ranges/evm-ranges';
import { inspectOnEvm } from './transactions/evm-inspection';
import { EvmTransactions } from './transactions/evm-transactions';

/** The codes with which hosted providers and proxies say that we call too often, or have used up our plan. */
const ERROR_CODES: RpcErrorCodes = { throttled: [429, 402, -32007] };

export const EVM_TRAITS: TraitsOf<ForkingAdapter> = {
  source: 'blocks',
  storedAs: 'evm',
  canFork: true,
  hasMemos: false,
  requiredByDefault: false,
};

/** Ethereum, and every chain that speaks its JSON-RPC. */
@Injectable()
export class EvmFamily extends ChainFamily<ForkingAdapter, EvmSettings> {
  readonly name: string = 'evm';

  readonly traits = EVM_TRAITS;
  protected readonly spelling = evmSpelling;
  override readonly presets = EVM_PRESETS;
  protected readonly rangeReader = EvmRanges;

  settingsSchema(raw: Record<string, unknown>): z.ZodType<ChainSettings & EvmSettings> {
    return evmSettingsSchema(String(raw.network));
  }

  assetSchema(network: string | null): AssetSchema {
    return evmAssetSchema(network);
  }

  override assetListFault(assets: AssetConfig[], settings: ListingTerms & EvmSettings): string | undefined {
    return listingFault(assets, settings);
  }

  createAdapter(chain: EvmChain, openEndpoints: OpenEndpoints): ForkingAdapter {
    const endpoints = openEndpoints().map(
      (http, index) => new EvmEndpoint(new JsonRpc(http, ERROR_CODES), chain, index + 1),
    );
    const pool = new EndpointPool(endpoints);
    const heads = new HeadTracker(chain.finality);
    const ranges = new this.rangeReader(pool, chain, heads);
    return {
      ...pooledAdapter(
        pool,
        (endpoint) => new EvmChecker(endpoint),
        inspectOnEvm,
        (head) => heads.sawHead(head),
      ),
      readDecimals: (contract, call) => pool.use(call, (endpoint) => endpoint.readDecimals(contract, call)),
      ranges,
      forks: ranges,
      balanceChecker: {
        believesWithoutState: endpoints.some(({ hasDialect }) => hasDialect),
        available: () => pool.available('balance'),
        ask: (endpoint, request, call) =>
          pool.consult(
            endpoint,
            call,
            (node, own) => new BalanceRead(node, request, own).answers(),
            'balance',
          ),
      },
      transactions: new EvmTransactions(pool, heads, chain.network),
      balances: new EvmBalances(pool, chain.quorum),
    };
  }
}
