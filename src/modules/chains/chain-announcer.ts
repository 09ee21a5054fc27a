import { Injectable, Logger } from '@nestjs/common';
import { type Chain, derivedId, wordForBlocks } from '../../domain';
import type { Transaction } from '../../platform/database';
import { type EventType, Outbox } from '../events';
import { ChainSummaries, symbolOf } from './chain-summary';
import { ChainsService } from './chains.service';
import type { Gap } from './unread/unread';

/** The events about a chain. Each shows the chain as its transaction has left it. */
@Injectable()
export class ChainAnnouncer {
  private readonly logger = new Logger('Chains');

  constructor(
    private readonly chains: ChainsService,
    private readonly summaries: ChainSummaries,
    private readonly outbox: Outbox,
  ) {}

  async announceHalt(tx: Transaction, chainId: string): Promise<void> {
    const chain = await this.chains.lock(tx, chainId);
    await this.append(tx, chain, 'chain.halted', {});
    tx.afterCommit(() => this.logger.error(`${chainId} is halted. ${chain.lastError ?? ''}`));
  }

  async announceGap(
    tx: Transaction,
    chainId: string,
    { fromBlock, toBlock, assetId, reason }: Gap,
  ): Promise<void> {
    const chain = await this.chains.lock(tx, chainId);
    const asset = symbolOf(chain, assetId);
    await this.append(tx, chain, 'chain.gap', { fromBlock, toBlock, asset, reason });
    const lost = `${wordForBlocks(chain.config)} ${fromBlock} to ${toBlock}${asset === null ? '' : ` for ${asset}`}`;
    tx.afterCommit(() => this.logger.warn(`${chainId} has a gap: ${lost}. ${reason}`));
  }

  private async append(
    tx: Transaction,
    chain: Chain,
    type: EventType,
    details: Record<string, string | number | null>,
  ): Promise<void> {
    const id = derivedId(
      [type, chain.id, chain.revision, chain.scannedHeight, ...Object.values(details)].join(),
    );
    this.outbox.append(tx, [{ id, type, data: { ...(await this.summaries.of(tx, chain)), ...details } }]);
  }
}
