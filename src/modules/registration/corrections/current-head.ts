import { Injectable } from '@nestjs/common';
import { type Chain, providerUnavailable } from '../../../domain';
import { Shutdown } from '../../../platform/jobs';
import { Adapters, type Call, orProviderError, ProviderError } from '../../../providers';

/** A head that is further ahead of the followed endpoint's is ignored. */
const MAX_BLOCKS_AHEAD = 64;

/** Asks a chain for its head. The stored one is old while the chain is down or disabled, or no worker runs. */
@Injectable()
export class CurrentHead {
  constructor(
    private readonly adapters: Adapters,
    private readonly shutdown: Shutdown,
  ) {}

  /** Gives the head, or null on a chain that is not followed, whose head only its reports show. */
  async of({ id, scannedHeight }: Chain): Promise<number | null> {
    const adapter = this.adapters.ifFollowed(id);
    if (!adapter) return null;
    const { ranges, probe } = adapter;
    const call: Call = { signal: this.shutdown.aborted, priority: 'watches' };
    const [tip, probed] = await Promise.all([orProviderError(ranges.tip(scannedHeight, call)), probe(call)]);
    if (tip instanceof ProviderError)
      throw providerUnavailable(`This change needs the head of ${id}. ${tip.message}`);
    // Take the median head, or the higher of two: endpoints lag far more often than they overstate.
    const heads = probed
      .filter((head) => typeof head === 'number')
      .filter((head) => head <= tip.head + MAX_BLOCKS_AHEAD);
    return heads.sort((a, b) => a - b)[heads.length >> 1] ?? tip.head;
  }
}
