import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import type { AssetConfig, ChainConfig } from '../../domain';
import type { ForklessAdapter, TraitsOf } from '../adapter';
import { ChainFamily, type ChainSettings, type OpenEndpoints } from '../chain-family';
import { pooledAdapter } from '../pooled-adapter';
import type { AssetSchema } from '../settings/common-settings';
import { parseKeepingIntegers } from '../transport/exact-integers';
import { JsonRpc } from '../transport/json-rpc';
import { EndpointPool } from '../transport/pool/endpoint-pool';
import { SolanaChecker } from './blocks/solana-checker';
import { SolanaRanges } from './blocks/solana-ranges';
import { ERROR_CODES } from './node/error-codes';
import { SolanaNode } from './node/solana-node';
import {
  SOLANA_PRESETS,
  solanaAssetListFault,
  solanaAssetSchema,
  solanaSettingsSchema,
} from './solana-settings';
import { solanaSpelling } from './solana-spelling';
import { SolanaBalances } from './state/solana-balances';
import { refusalsAmong } from './state/wallet-check';
import { inspectOnSolana } from './transactions/solana-inspection';
import { SolanaTransactions } from './transactions/solana-transactions';

@Injectable()
export class SolanaFamily extends ChainFamily<ForklessAdapter> {
  static override readonly deadline = {
    field: 'lastValidBlockHeight',
    docs: {
      example: 380_000_150,
      description: 'Likewise on Solana: the height that came with its blockhash.',
    },
  };

  readonly name = 'solana';
  readonly traits: TraitsOf<ForklessAdapter> = {
    source: 'blocks',
    storedAs: 'solana',
    canFork: false,
    hasMemos: false,
    requiredByDefault: false,
    wordForBlocks: 'slots',
  };
  protected readonly spelling = solanaSpelling;
  override readonly presets = SOLANA_PRESETS;

  settingsSchema(): z.ZodType<ChainSettings> {
    return solanaSettingsSchema;
  }

  assetSchema(): AssetSchema {
    return solanaAssetSchema;
  }

  override assetListFault(assets: AssetConfig[]): string | undefined {
    return solanaAssetListFault(assets);
  }

  createAdapter(chain: ChainConfig, openEndpoints: OpenEndpoints): ForklessAdapter {
    const pool = new EndpointPool(
      openEndpoints({ hasHeavyAnswers: true }).map(
        (http) => new SolanaNode(new JsonRpc(http, ERROR_CODES, parseKeepingIntegers), chain),
      ),
    );
    return {
      ...pooledAdapter(pool, (node) => new SolanaChecker(node), inspectOnSolana),
      readDecimals: (mint, call) => pool.use(call, (node, own) => node.mints.decimals(mint, own)),
      assetWarnings: (assets, call) => pool.use(call, (node, own) => node.mints.warnings(assets, own)),
      refusalsAmong: (addresses, call) => pool.use(call, (node, own) => refusalsAmong(node, addresses, own)),
      ranges: new SolanaRanges(pool),
      forks: null,
      transactions: new SolanaTransactions(pool),
      balances: new SolanaBalances(pool),
    };
  }
}
