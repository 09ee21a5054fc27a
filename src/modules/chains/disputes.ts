import { Injectable, Logger } from '@nestjs/common';
import { derivedId } from '../../domain';
import type { Transaction } from '../../platform/database';
import { Outbox } from '../events';
import { ChainMetrics } from './chains.metrics';

/** Endpoints, by their numbers, said different things about a transfer or a watched transaction. */
export interface Dispute {
  chainId: string;
  txHash: string;
  /** Null for a transfer that lost before it was stored. */
  transferId?: string | null;
  watchId?: string;
  agreeing: number[];
  contradicting: number[];
}

/** Makes disputes known: as an event, in the log and in the metrics. */
@Injectable()
export class Disputes {
  private readonly logger = new Logger('Disputes');

  constructor(
    private readonly outbox: Outbox,
    private readonly metrics: ChainMetrics,
  ) {}

  /** Call once, when the dispute arises, even if a majority settles it at once. */
  announce(tx: Transaction, dispute: Dispute): void {
    const { chainId, txHash, transferId = null, watchId = null, agreeing, contradicting } = dispute;
    const data = { chainId, txHash, transferId, watchId, agreeing, contradicting };
    this.outbox.append(tx, [{ id: derivedId(JSON.stringify(data)), type: 'chain.dispute', data }]);
    tx.afterCommit(() => {
      this.metrics.disputes.inc({ chain: chainId });
      this.logger.error(
        `${chainId} has a dispute about ${txHash}. Endpoints for: ${listOf(agreeing)}. Against: ${listOf(contradicting)}.`,
      );
    });
  }

  setOpen(chainId: string, subject: 'transfer' | 'watch', count: number): void {
    this.metrics.openDisputes.set({ chain: chainId, subject }, count);
    // An alert sees a counter's first rise only if it was exported at zero before.
    this.metrics.disputes.inc({ chain: chainId }, 0);
  }
}

function listOf(endpoints: number[]): string {
  return endpoints.join(', ') || 'none';
}
