import { Injectable } from '@nestjs/common';
import {
  ConflictError,
  findAsset,
  InvalidInputError,
  isFollowed,
  NotFoundError,
  type Report,
  toBaseUnits,
  UnavailableError,
  unsupportedAsset,
} from '../../domain';
import type { Outcome } from './ingestion/transfer-plan';
import { Ledger } from './ledger';

const RETRY_DISABLED_AFTER_SECONDS = 30;

@Injectable()
export class ObservedEventsService {
  constructor(private readonly ledger: Ledger) {}

  async observe({ chainId, ...report }: Report & { chainId: string }): Promise<Outcome> {
    const answer = await this.ledger.withChainLock(chainId, async (writer) => {
      const { chain } = writer;
      if (isFollowed(chain.config)) {
        throw new ConflictError(
          'chain_is_followed',
          `${chainId} is read from its nodes. Only push and bridge chains take events.`,
        );
      }
      // Not 404, which a source takes as final: the chain may be enabled again, and nothing else would bring this report.
      if (!chain.enabled)
        throw new UnavailableError(
          'chain_disabled',
          `The chain ${chainId} is disabled.`,
          RETRY_DISABLED_AFTER_SECONDS,
        );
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
    // Thrown after the commit, since a refusal may leave something to remember.
    if (answer instanceof ConflictError) throw answer;
    return answer;
  }
}
