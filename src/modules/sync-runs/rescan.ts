import { Injectable } from '@nestjs/common';
import { type BlockRange, type Chain, ChainsRepository, ChainsService, enabledAssets } from '../chains';
import { Database, type Transaction } from '../../platform/database';
import { Leases } from '../../platform/jobs';
import {
  ProviderError,
  Providers,
  PrunedError,
  type RangePage,
  type RangeReader,
  readAhead,
} from '../../providers';
import { assertUnchanged, Ingestion, StaleReadError } from '../ledger';
import { type Claim, confirmedAnchor, unsupportedChainMessage } from './claim';
import { ClaimsRepository } from './claims.repository';

/** Works on a chain run: reads a range of blocks again, for all active addresses. */
@Injectable()
export class Rescan {
  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly claims: ClaimsRepository,
    private readonly chains: ChainsService,
    private readonly chainsRepository: ChainsRepository,
    private readonly providers: Providers,
    private readonly ingestion: Ingestion,
  ) {}

  async work(claim: Claim): Promise<void> {
    const {
      targetId: chainId,
      blocksLeft: [range],
    } = claim.run;
    const chain = await this.chains.find(this.db, chainId);
    const reader = this.providers.of(chainId).ranges;
    const readiness = claim.readiness(chainId, chain);
    if (readiness === 'unsupported')
      claim.report.failures.push({ message: unsupportedChainMessage(chainId), fatal: true });
    if (readiness !== 'ready' || !chain || !reader || !range) return;

    try {
      await this.read(claim, chain, reader, range);
    } catch (error) {
      if (error instanceof StaleReadError) return;
      if (!(error instanceof ProviderError)) throw error;
      if (error instanceof PrunedError) {
        const lost = { fromBlock: 0, toBlock: error.oldestHeight - 1 };
        await this.leases.commit(claim.lease, (tx) => this.claims.passBlocks(tx, claim.run.id, lost, 'lost'));
      } else if (!claim.noteChainWide(chainId, error)) {
        claim.report.failures.push({ message: error.message, chainId });
      }
    }
  }

  private async read(
    claim: Claim,
    chain: Chain,
    reader: RangeReader,
    { fromBlock, toBlock }: BlockRange,
  ): Promise<void> {
    if ((await this.claims.providerHolds(this.db)).has(chain.id)) return;
    const to = Math.min(toBlock, chain.confirmedHeight ?? -1);
    if (to < toBlock) {
      // A reorg has taken the cursor back, and the follower reads all above it again. What it has passed since is ours.
      await this.commit(claim, chain, (tx, { confirmedHeight }) =>
        this.claims.passBlocks(tx, claim.run.id, { fromBlock: (confirmedHeight ?? -1) + 1, toBlock }, 'done'),
      );
    }
    const request = {
      to,
      assets: enabledAssets(chain),
      anchor: confirmedAnchor(chain),
      lastRead: true,
      watchedAmong: (addresses: string[]) => this.ingestion.watchedAmong(chain.id, addresses),
    };
    for await (const page of readAhead(fromBlock, to, (from) =>
      reader.read({ ...request, from }, claim.call),
    )) {
      await this.commit(claim, chain, (tx, locked) => this.store(tx, claim, locked, page));
      claim.pages++;
      if (claim.spent >= 1 || claim.draining.aborted) return;
    }
  }

  private async store(tx: Transaction, { run }: Claim, chain: Chain, page: RangePage): Promise<void> {
    const range = { fromBlock: page.from, toBlock: page.to };
    const outcomes = await this.ingestion.ingestMovements(tx, chain, page.movements, 'CONFIRMED');
    await this.claims.recordStep(tx, run.id, outcomes, null);
    await this.claims.passBlocks(tx, run.id, range, 'done');
    if (chain.gaps.length > 0) await this.chainsRepository.clearGaps(tx, chain.id, range);
  }

  private commit(
    claim: Claim,
    asRead: Chain,
    work: (tx: Transaction, locked: Chain) => Promise<void>,
  ): Promise<void> {
    return this.db.transaction(async (tx) => {
      const locked = await this.chains.lock(tx, asRead.id);
      await this.leases.fence(tx, claim.lease);
      assertUnchanged(asRead, locked);
      await work(tx, locked);
    });
  }
}
