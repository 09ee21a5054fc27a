import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import type { ForkingAdapter, TraitsOf } from '../adapter';
import { ChainFamily, type ChainSettings, type OpenEndpoints } from '../chain-family';
import { pooledAdapter } from '../pooled-adapter';
import type { AssetSchema } from '../settings/common-settings';
import { JsonRpc } from '../transport/json-rpc';
import { EndpointPool } from '../transport/pool/endpoint-pool';
import { BitcoinBalances } from './balances/bitcoin-balances';
import {
  BITCOIN_PRESETS,
  bitcoinAssetSchema,
  type BitcoinChain,
  type BitcoinSettings,
  bitcoinSettingsSchema,
} from './bitcoin-settings';
import { BitcoinChecker } from './blocks/bitcoin-checker';
import { BitcoinRanges } from './blocks/bitcoin-ranges';
import { NETWORKS } from './networks';
import { parseKeepingAmounts } from './node/amounts';
import { BitcoinNode } from './node/bitcoin-node';
import { withCookieLogin } from './node/cookie-login';
import { ERROR_CODES } from './node/error-codes';
import { bitcoinSpelling } from './spelling/bitcoin-spelling';
import { inspectOnBitcoin } from './transactions/bitcoin-inspection';
import { BitcoinTransactions } from './transactions/bitcoin-transactions';

@Injectable()
export class BitcoinFamily extends ChainFamily<ForkingAdapter, BitcoinSettings> {
  readonly name = 'bitcoin';
  readonly traits: TraitsOf<ForkingAdapter> = {
    source: 'blocks',
    storedAs: 'bitcoin',
    canFork: true,
    hasMemos: false,
    hasInputs: true,
    requiredByDefault: false,
  };
  protected readonly spelling = bitcoinSpelling;
  override readonly presets = BITCOIN_PRESETS;

  settingsSchema(): z.ZodType<ChainSettings & BitcoinSettings> {
    return bitcoinSettingsSchema;
  }

  assetSchema(): AssetSchema {
    return bitcoinAssetSchema;
  }

  createAdapter(chain: BitcoinChain, openEndpoints: OpenEndpoints): ForkingAdapter {
    const endpoints = openEndpoints({ rewrite: (target) => withCookieLogin(target, chain) });
    const pool = new EndpointPool(
      endpoints.map((http) => new BitcoinNode(new JsonRpc(http, ERROR_CODES, parseKeepingAmounts), chain)),
    );
    const ranges = new BitcoinRanges(pool);
    return {
      ...pooledAdapter(pool, (node) => new BitcoinChecker(node), inspectOnBitcoin),
      ranges,
      forks: ranges,
      transactions: new BitcoinTransactions(pool, NETWORKS[chain.network]),
      balances: new BitcoinBalances(pool, chain.quorum),
    };
  }
}
