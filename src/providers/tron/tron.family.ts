import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { InvalidInputError } from '../../domain';
import type { ForkingAdapter, TraitsOf } from '../adapter';
import { ChainFamily, type ChainSettings, type OpenEndpoints } from '../chain-family';
import { pooledAdapter } from '../pooled-adapter';
import type { AssetSchema } from '../settings/common-settings';
import type { Deadline } from '../transactions/transaction-reader';
import { EndpointPool } from '../transport/pool/endpoint-pool';
import { TronChecker } from './blocks/tron-checker';
import { TronRanges } from './blocks/tron-ranges';
import { TronApi, withSolidityPort } from './node/tron-api';
import { TronNode } from './node/tron-node';
import { inspectOnTron } from './transactions/tron-inspection';
import { TronTransactions } from './transactions/tron-transactions';
import { TronBalances } from './tron-balances';
import {
  TRON_PRESETS,
  tronAssetSchema,
  type TronChain,
  type TronSettings,
  tronSettingsSchema,
} from './tron-settings';
import { tronSpelling } from './tron-spelling';

/** In 2018, before Tron began. A time in seconds lies far below it. */
const EARLIEST_MS = 1_500_000_000_000;

@Injectable()
export class TronFamily extends ChainFamily<ForkingAdapter, TronSettings> {
  static override readonly deadline: Deadline = {
    field: 'expiration',
    docs: {
      example: 1_798_761_660_000,
      description:
        "On Tron, the signed transaction's `raw_data.expiration`. With it, the watch of one that is never mined ends then.",
    },
    assertPlausible(ms) {
      if (ms < EARLIEST_MS)
        throw InvalidInputError.at('expiration', 'must be in milliseconds, as raw_data has it');
    },
  };

  readonly name = 'tron';
  readonly traits: TraitsOf<ForkingAdapter> = {
    source: 'blocks',
    storedAs: 'tron',
    canFork: true,
    hasMemos: false,
    requiredByDefault: false,
  };
  protected readonly spelling = tronSpelling;
  override readonly presets = TRON_PRESETS;

  settingsSchema(): z.ZodType<ChainSettings & TronSettings> {
    return tronSettingsSchema;
  }

  assetSchema(): AssetSchema {
    return tronAssetSchema;
  }

  createAdapter(chain: TronChain, openEndpoints: OpenEndpoints): ForkingAdapter {
    const endpoints = openEndpoints({ rewrite: (target) => withSolidityPort(target, chain) });
    const pool = new EndpointPool(endpoints.map((http) => new TronNode(new TronApi(http), chain)));
    const ranges = new TronRanges(pool);
    return {
      ...pooledAdapter(pool, (node) => new TronChecker(node), inspectOnTron),
      readDecimals: (contract, call) => pool.use(call, (node, own) => node.contracts.decimals(contract, own)),
      ranges,
      forks: ranges,
      transactions: new TronTransactions(pool),
      balances: new TronBalances(pool),
    };
  }
}
