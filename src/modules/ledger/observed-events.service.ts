import { Injectable } from '@nestjs/common';
import {
  ConflictError,
  findAsset,
  InvalidInputError,
  isFollowed,
  NotFoundError,
  type Report,
  requireEnabled,
  toBaseUnits,
  unsupportedAsset,
} from '../../domain';
import type { Outcome } from './ingestion/ingest-plan';
import { Ledger } from './ledger';

/** Takes the reports that other systems push. */
@Injectable()
export class ObservedEventsService {
  constructor(private readonly ledger: Ledger) {}

  observe({ chainId, ...report }: Report & { chainId: string }): Promise<Outcome> {
    return this.ledger.withChainLock(chainId, async (writer) => {
      const chain = requireEnabled(writer.chain, chainId);
      if (isFollowed(chain.config)) {
        throw new ConflictError(
          'chain_is_followed',
          `${chainId} is read from its nodes. Only push and bridge chains take events.`,
        );
      }
      const asset = findAsset(chain, report.asset);
      if (!asset) throw unsupportedAsset(chain, report.asset);
      if (toBaseUnits(report.amount, asset.decimals) === 0n)
        throw InvalidInputError.at('amount', 'must be above zero');

      const [outcome] = await writer.ingestReports([report]);
      if (outcome) return outcome;
      if (!asset.enabled) throw unsupportedAsset(chain, report.asset);
      throw new NotFoundError(
        'address_not_watched',
        `No active address on ${chainId} watches ${asset.symbol} at this address.`,
      );
    });
  }
}
