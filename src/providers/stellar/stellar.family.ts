import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import type { ChainConfig } from '../../domain';
import type { ForklessAdapter, TraitsOf } from '../adapter';
import { ChainFamily, type ChainSettings, type OpenEndpoints } from '../chain-family';
import { pooledAdapter } from '../pooled-adapter';
import type { AssetSchema } from '../settings/common-settings';
import { JsonRpc } from '../transport/json-rpc';
import { EndpointPool } from '../transport/pool/endpoint-pool';
import type { RpcErrorCodes } from '../transport/rpc-replies';
import { StellarBalances } from './balances/stellar-balances';
import { StellarChecker } from './stellar-checker';
import { StellarNode } from './stellar-node';
import { STELLAR_PRESETS } from './stellar-presets';
import { StellarRanges } from './stellar-ranges';
import { stellarAssetSchema, stellarSettingsSchema } from './stellar-settings';
import { stellarSpelling } from './stellar-spelling';
import { inspectOnStellar } from './transactions/stellar-inspection';
import { StellarTransactions } from './transactions/stellar-transactions';

/** Stellar RPC has no such codes itself. These are the ones of the hosted providers in front of it. */
const ERROR_CODES: RpcErrorCodes = { throttled: [429, 402, -32007] };

@Injectable()
export class StellarFamily extends ChainFamily<ForklessAdapter> {
  readonly name = 'stellar';
  readonly traits: TraitsOf<ForklessAdapter> = {
    source: 'blocks',
    storedAs: 'stellar',
    canFork: false,
    hasMemos: true,
    requiredByDefault: true,
    readinessField: 'stellar_rpc',
    wordForBlocks: 'ledgers',
  };
  protected readonly spelling = stellarSpelling;
  override readonly presets = STELLAR_PRESETS;

  settingsSchema({ network }: Record<string, unknown>): z.ZodType<ChainSettings> {
    return stellarSettingsSchema(String(network));
  }

  assetSchema(network: string | null): AssetSchema {
    return stellarAssetSchema(String(network));
  }

  createAdapter(chain: ChainConfig, openEndpoints: OpenEndpoints): ForklessAdapter {
    const pool = new EndpointPool(
      openEndpoints().map((http) => new StellarNode(new JsonRpc(http, ERROR_CODES), chain)),
    );
    return {
      ...pooledAdapter(pool, (node, endpoint) => new StellarChecker(node, endpoint), inspectOnStellar),
      readDecimals: (contract, call) => pool.use(call, (node, own) => node.decimals.read(contract, own)),
      assetWarnings: (assets, call) => pool.use(call, (node, own) => node.decimals.warnings(assets, own)),
      ranges: new StellarRanges(pool),
      forks: null,
      transactions: new StellarTransactions(pool),
      balances: new StellarBalances(pool),
    };
  }
}
