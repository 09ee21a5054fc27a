import { Injectable } from '@nestjs/common';
import { type Asset, type Caller, type Chain, type ChainState, found, unsupportedChain } from '../../domain';
import { Database, type Sql, type Transaction } from '../../platform/database';
import { ConfiguredChains } from '../../providers';
import { AuditLog } from '../audit';
import { AssetsRepository } from './store/assets.repository';
import { ChainsRepository } from './store/chains.repository';

/** The configured chains with their stored state. A stored chain that is not configured here does not show. */
@Injectable()
export class ChainsService {
  private readonly assetsByChain = new Map<string, { revision: number; assets: Asset[] }>();

  constructor(
    private readonly db: Database,
    private readonly chains: ChainsRepository,
    private readonly assets: AssetsRepository,
    private readonly configured: ConfiguredChains,
    private readonly audit: AuditLog,
  ) {}

  async list(sql: Sql, ids: string[] = [...this.configured.keys()]): Promise<Chain[]> {
    return this.assemble(sql, await this.chains.findStates(sql, this.configuredAmong(ids)));
  }

  async find(sql: Sql, id: string): Promise<Chain | undefined> {
    return (await this.list(sql, [id]))[0];
  }

  async get(id: string): Promise<Chain> {
    return found(await this.find(this.db, id), 'chain');
  }

  /**
   * Runs a transaction with the locks of these chains, skipping unknown ones. Ingestion and registration both take the
   * lock, so an address is either matched by a commit or registered after it. Chains are locked before any lease's row.
   */
  withLocks<T>(ids: string[], work: (tx: Transaction, chains: Chain[]) => Promise<T>): Promise<T> {
    const known = this.configuredAmong(ids);
    return this.db.transactionAtAll(
      known.map((id) => `chain ${id}`),
      async (tx) => work(tx, await this.lockAll(tx, known)),
    );
  }

  withLock<T>(id: string, work: (tx: Transaction, chain: Chain) => Promise<T>): Promise<T> {
    return this.withLocks([id], (tx, [chain]) => {
      if (!chain) throw unsupportedChain(id);
      return work(tx, chain);
    });
  }

  /** Locks a chain at start-up, or gives a transaction that has the lock already the chain as it is now. */
  async lock(tx: Transaction, id: string): Promise<Chain> {
    const [chain] = await this.lockAll(tx, [id]);
    if (!chain) throw unsupportedChain(id);
    return chain;
  }

  /** Once this returns for a disabled chain, nothing more that was read from it is stored. */
  setEnabled(caller: Caller, id: string, enabled: boolean): Promise<Chain> {
    return this.withLocks([id], async (tx, [locked]) => {
      const chain = found(locked, 'chain');
      await this.chains.setEnabled(tx, id, enabled);
      await this.audit.record(tx, caller, {
        action: enabled ? 'chain.enable' : 'chain.disable',
        targetId: id,
        before: { enabled: chain.enabled },
        after: { enabled },
      });
      return { ...chain, enabled };
    });
  }

  /** By chain id, also for stored chains that are no longer configured. */
  async headHeights(sql: Sql): Promise<Map<string, number | null>> {
    return new Map((await this.chains.headHeights(sql)).map(({ id, headHeight }) => [id, headHeight]));
  }

  /** By asset id, also for stored chains that are no longer configured. */
  async assetSymbols(sql: Sql, assetIds: number[]): Promise<Map<number, string>> {
    const assets = assetIds.length > 0 ? await this.assets.findByIds(sql, [...new Set(assetIds)]) : [];
    return new Map(assets.map(({ id, symbol }) => [id, symbol]));
  }

  private async lockAll(tx: Transaction, ids: string[]): Promise<Chain[]> {
    return this.assemble(tx, await this.chains.lockStates(tx, this.configuredAmong(ids)));
  }

  private configuredAmong(ids: string[]): string[] {
    return ids.filter((id) => this.configured.has(id));
  }

  private async assemble(sql: Sql, states: ChainState[]): Promise<Chain[]> {
    const chains: Chain[] = [];
    for (const state of states) {
      const config = this.configured.get(state.id);
      if (config) chains.push({ ...state, config, assets: await this.assetsOf(sql, state) });
    }
    return chains;
  }

  /** Assets change only with the chain's revision, so they are read once for each. */
  private async assetsOf(sql: Sql, { id, revision }: ChainState): Promise<Asset[]> {
    const cached = this.assetsByChain.get(id);
    if (cached?.revision === revision) return cached.assets;
    const assets = await this.assets.ofChain(sql, id);
    const remember = (): void => void this.assetsByChain.set(id, { revision, assets });
    // A transaction may see a revision of its own, which a rollback would free for another change.
    if ('afterCommit' in sql) (sql as Transaction).afterCommit(remember);
    else remember();
    return assets;
  }
}
