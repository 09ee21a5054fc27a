import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import type { Sql, Transaction } from '../../platform/database';
import { Problem } from '../../platform/http';
import { type Asset, type Chain, type ChainState, findAsset } from './chain';
import { ChainsRepository } from './chains.repository';

/** The configured chains with their stored state. A stored chain that is not configured here does not show. */
@Injectable()
export class ChainsService {
  private readonly assetsByChain = new Map<string, { revision: number; assets: Asset[] }>();

  constructor(
    private readonly repository: ChainsRepository,
    private readonly config: Config,
  ) {}

  async list(sql: Sql, ids: string[] = [...this.config.chains.keys()]): Promise<Chain[]> {
    return this.assemble(sql, await this.repository.findAll(sql, this.configured(ids)));
  }

  async find(sql: Sql, id: string): Promise<Chain | undefined> {
    return (await this.list(sql, [id]))[0];
  }

  /**
   * Ingestion and registration both take this lock, so an address is either matched by a commit or registered after it.
   * Take it before the row of a sync run.
   */
  async lockAll(tx: Transaction, ids: string[]): Promise<Chain[]> {
    return this.assemble(tx, await this.repository.lockAll(tx, this.configured(ids)));
  }

  async lock(tx: Transaction, id: string): Promise<Chain> {
    const [chain] = await this.lockAll(tx, [id]);
    if (!chain) throw unsupportedChain(id);
    return chain;
  }

  private configured(ids: string[]): string[] {
    return ids.filter((id) => this.config.chains.has(id));
  }

  private async assemble(sql: Sql, states: ChainState[]): Promise<Chain[]> {
    const chains: Chain[] = [];
    for (const state of states) {
      const config = this.config.chains.get(state.id);
      if (config) chains.push({ ...state, config, assets: await this.assetsOf(sql, state) });
    }
    return chains;
  }

  private async assetsOf(sql: Sql, { id, revision }: ChainState): Promise<Asset[]> {
    const cached = this.assetsByChain.get(id);
    if (cached?.revision === revision) return cached.assets;
    const assets = await this.repository.assetsOf(sql, id);
    this.assetsByChain.set(id, { revision, assets });
    return assets;
  }
}

function unsupportedChain(id: string): Problem {
  const message = `${id} is unknown or disabled`;
  return new Problem(404, 'unsupported_chain', `The chain ${message}.`, {
    title: 'Unsupported chain',
    errors: [{ field: 'chainId', message }],
  });
}

export function requireEnabled(chain: Chain | undefined, id: string): Chain {
  if (!chain?.enabled) throw unsupportedChain(id);
  return chain;
}

export function unsupportedAsset(chain: Chain, symbol: string): Problem {
  const message = `${symbol} is not watched on ${chain.id}`;
  return new Problem(404, 'unsupported_asset', `The asset ${message}.`, {
    title: 'Unsupported asset',
    errors: [{ field: 'asset', message }],
  });
}

export function requireAsset(chain: Chain, symbol: string): Asset {
  const asset = findAsset(chain, symbol);
  if (!asset?.enabled) throw unsupportedAsset(chain, symbol);
  return asset;
}

/** The confirmed cursor of a followed chain. Until it has one, nobody can say where a duty would start. */
export function requireConfirmedHeight(chain: Chain): number {
  if (chain.confirmedHeight !== null) return chain.confirmedHeight;
  throw Problem.retryLater(503, 'chain_not_ready', `The chain ${chain.id} has not been read yet.`, 2);
}
